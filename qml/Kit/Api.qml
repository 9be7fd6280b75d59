// Made by scripts/make_qml_types.py.
import QtQuick

// The daemon's replies as types, so that qmllint checks the names of their fields.
QtObject {
    component AcceptedRule: RuleList {
        property string rule
        property int closed
        property bool offer_closing
        property string note
        nestedTypes: ({ rules: "RuleView", suggestions: "ReadyView" })
    }
    component AgentLine: Reply {
        property string line
    }
    component AppPrivacy: Reply {
        property string app
        property string label
        property string mode
        property bool explicit
        property int items
        property string warning
    }
    component AutomaticView: Reply {
        property bool meetings
        property bool sharing
        property bool calls
        property list<string> hours
        property bool needs_consent
        property list<string> problems
    }
    component CalibrationView: Reply {
        property list<LeanView> threads
        nestedTypes: ({ threads: "LeanView" })
    }
    component CancelledReview: Reply {
        property bool cancelled
    }
    component CapabilitiesView: Reply {
        property bool read_dnd
        property bool watch_dnd
        property bool hold
        property bool break_through
        property bool critical_shows
        property bool history
        property bool clear
        property bool press
    }
    component CategoryView: Reply {
        property string id
        property string about
        property bool enabled
    }
    component ChangedPrivacy: ErasureView {
        property string app
        property string mode
        property string warning
        nestedTypes: ({ erased: "ErasedCounts" })
    }
    component CheckedFeed: FeedView {
        property int found
    }
    component CheckedModel: Reply {
        property string name
        property string audience
        property real seconds
        property string shutdown_date
    }
    component CheckedSource: Reply {
        property string id
        property string state
        property string note
        property int found
        property list<CheckedFeed> feeds
        nestedTypes: ({ feeds: "CheckedFeed" })
    }
    component ChipView: Reply {
        property string label
        property DraftView without: DraftView {}
        nestedTypes: ({ without: "DraftView" })
    }
    component CitationPage: Reply {
        property list<CitationView> citations
        property int total
        nestedTypes: ({ citations: "CitationView" })
    }
    component CitationView: Reply {
        property string id
        property string at
        property string app
        property string app_label
        property string title
        property string body
        property int repeats
    }
    component CitedEntry: Untrusted {
        property SharedEntry entry: SharedEntry {}
        property list<SharedItem> sources
        nestedTypes: ({ entry: "SharedEntry", sources: "SharedItem" })
    }
    component CompiledPreview: PreviewView {
        property bool by_model
        property bool model_offered
        nestedTypes: ({ draft: "DraftView", conflicts: "ConflictView", chips: "ChipView", examples: "ExampleView" })
    }
    component ConditionView: Reply {
        property string text
        property bool holds
    }
    component ConflictView: Reply {
        property string rule
        property string name
        property string action
        property int priority
        property string winner
    }
    component Corrected: Reply {
        property CorrectionView correction: CorrectionView {}
        property string note
        nestedTypes: ({ correction: "CorrectionView" })
    }
    component CorrectionEffects: Reply {
        property int made
        property int kept_out
        property int brought_in
        property int let_wait
        property int made_urgent
    }
    component CorrectionList: Reply {
        property list<CorrectionView> corrections
        nestedTypes: ({ corrections: "CorrectionView" })
    }
    component CorrectionView: Reply {
        property string id
        property string at
        property string verdict
        property string app
        property string app_label
        property string author
        property string place
        property string quote
        property list<string> items
        property int affects
        property list<string> examples
    }
    component DayView: Reply {
        property string day
        property int received
        property int digested
        property int interrupted
    }
    component DecisionList: Reply {
        property list<DecisionView> decisions
        nestedTypes: ({ decisions: "DecisionView" })
    }
    component DecisionView: Reply {
        property string id
        property string at
        property string trigger
        property string action
        property string author
        property list<string> sources
        property string reason
    }
    component DeclinedText: ErasureView {
        property string app
        nestedTypes: ({ erased: "ErasedCounts" })
    }
    component DesktopView: Reply {
        property string server
        property bool holding
        property bool user_dnd
        property bool locked
        property CapabilitiesView can: CapabilitiesView {}
        property list<string> notes
        nestedTypes: ({ can: "CapabilitiesView" })
    }
    component DigestPage: Reply {
        property list<DigestSummary> digests
        property int total
        nestedTypes: ({ digests: "DigestSummary" })
    }
    component DigestRows: RowList {
        property string id
        property string at
        property string title
        property string author
        property list<RestView> rest
        property list<QuestionView> questions
        nestedTypes: ({ shelves: "ShelfView", rows: "RowView", rest: "RestView", questions: "QuestionView" })
    }
    component DigestSummary: Reply {
        property string id
        property string at
        property string title
        property bool unread
        property int entries
        property int needs_you
        property int rest
        property string preview
    }
    component DigestView: Reply {
        property string id
        property string at
        property string title
        property string template
        property string author
        property string trigger
        property bool unread
        property list<SectionView> sections
        property list<RestView> rest
        property list<QuestionView> questions
        nestedTypes: ({ sections: "SectionView", rest: "RestView", questions: "QuestionView" })
    }
    component DraftView: Reply {
        property string action
        property int priority
        property string template
        property MatchView match: MatchView {}
        property list<MatchView> also
        property list<MatchView> unless
        property PeriodView when
        property string until
        nestedTypes: ({ match: "MatchView", also: "MatchView", unless: "MatchView", when: "PeriodView" })
    }
    component EntryList: Reply {
        property list<EntryView> entries
        nestedTypes: ({ entries: "EntryView" })
    }
    component EntryPage: EntryList {
        property int total
        nestedTypes: ({ entries: "EntryView" })
    }
    component EntryView: Reply {
        property string id
        property string headline
        property string detail
        property string intent
        property bool needs_you
        property list<string> sources
        property string digest
        property string at
        property list<string> apps
        property list<string> app_ids
        property string subject
        property string subject_id
        property int count
        property string state
        property bool pending
        property string link
        property string link_host
        property string event_at
        property string due
        property bool by_model
        property string snoozed_until
        property bool useful
        property bool shareable
        property string author
        property string place
        property string words
        property string need
        property bool opened
        property string section
        property string closed_at
        property string closed_because
        property WayView go: WayView {}
        property bool can_reply
        nestedTypes: ({ go: "WayView" })
    }
    component ErasedCounts: Reply {
        property int items
        property int entries
        property int episodes
        property int watches
        property int people
        property int corrections
    }
    component ErasureView: Reply {
        property ErasedCounts erased: ErasedCounts {}
        property list<string> deleted_files
        property list<string> set_aside
        nestedTypes: ({ erased: "ErasedCounts" })
    }
    component EventPage: Reply {
        property list<EventView> events
        property string cursor
        property string lean
        nestedTypes: ({ events: "EventView" })
    }
    component EventView: Reply {
        property string id
        property string at
        property string day
        property string kind
        property string subject
        property string subject_id
        property string thread
        property int thread_size
        property string summary
        property string intent
        property list<string> apps
        property int count
        property string digest
        property string outcome
    }
    component ExampleView: Reply {
        property string id
        property string at
        property string app_label
        property string title
    }
    component FeedView: Reply {
        property string name
        property string state
        property string note
        property string read_at
    }
    component FixtureLine: Reply {
        property string id
        property string at
        property string app_name
        property string summary
        property string body
    }
    component FixtureLines: Reply {
        property list<FixtureLine> notifications
        nestedTypes: ({ notifications: "FixtureLine" })
    }
    component HandedOff: Reply {
        property string id
        property string expires_at
    }
    component Headlines: Reply {
        property list<string> headlines
    }
    component ItemList: Reply {
        property list<ItemView> items
        nestedTypes: ({ items: "ItemView" })
    }
    component ItemPage: ItemList {
        property int total
        nestedTypes: ({ items: "ItemView" })
    }
    component ItemView: Reply {
        property string id
        property string at
        property string source
        property string app
        property string app_label
        property string title
        property string body
        property string urgency
        property string intent
        property list<string> entities
        property string group
        property bool noise
        property bool promo
        property int repeats
        property string privacy
        property string event_at
        property bool pending
        property string author
        property string place
        property bool direct
        property string need
        property list<string> because
    }
    component KeyedServer: Reply {
        property string server
    }
    component LeanView: Reply {
        property string subject
        property string subject_id
        property string lean
    }
    component ListedTemplate: TemplateView {
        property bool packaged
        property string file
        nestedTypes: ({ conditions: "ConditionView" })
    }
    component LockView: Reply {
        property bool locked
    }
    component LoginStart: Reply {
        property bool on
        property list<string> notes
    }
    component MarkdownText: Reply {
        property string markdown
    }
    component MarkedSeen: Reply {
        property int seen
    }
    component MatchView: Reply {
        property list<string> apps
        property list<string> sources
        property list<string> intents
        property list<string> urgencies
        property list<string> entities
        property list<string> terms
        property list<string> all_terms
        property list<string> people
        property list<string> places
        property list<string> services
        property list<string> topics
        property bool direct
        property bool mentions_me
        property bool bots
        property bool bulk
    }
    component MatchedRule: Reply {
        property string id
        property string name
        property string action
    }
    component ModeView: Reply {
        property string mode
        property string mode_until
        property bool needs_consent
        property string change
        property list<string> notes
    }
    component ModelView: Reply {
        property string url
        property string name
        property string key_env
        property bool enabled
        property string audience
        property real seconds
        property list<string> shared_apps
        property string warning
        property string note
        property int reviews_today
        property int reviews_limit
        property list<PresetView> presets
        nestedTypes: ({ presets: "PresetView" })
    }
    component NameOffer: Reply {
        property string name
        property int mentions
        property bool of_account
    }
    component NameOffers: Reply {
        property list<NameOffer> offers
        nestedTypes: ({ offers: "NameOffer" })
    }
    component NamedApp: Reply {
        property string id
        property string label
    }
    component NoisySource: Reply {
        property string id
        property string name
        property string app
        property int received
        property string label
        property DraftView draft: DraftView {}
        nestedTypes: ({ draft: "DraftView" })
    }
    component Nothing: Reply {
    }
    component OfferedModel: Reply {
        property string name
        property bool forwarded
        property string shutdown_date
    }
    component OfferedModels: Reply {
        property string url
        property list<OfferedModel> models
        nestedTypes: ({ models: "OfferedModel" })
    }
    component OfferedRule: Reply {
        property string label
        property string token
    }
    component PeriodView: Reply {
        property list<string> days
        property string hours
        property bool outside
    }
    component PersonList: Reply {
        property list<PersonView> people
        nestedTypes: ({ people: "PersonView" })
    }
    component PersonView: Reply {
        property string id
        property string name
        property string tier
        property list<string> apps
        property int messages
        property bool known
        property bool automated
        property string first_at
        property string last_at
        property int affects
    }
    component PersonWait: Reply {
        property string id
        property string name
        property string app
        property int count
        property int median_minutes
    }
    component Posted: Reply {
        property bool posted
    }
    component PresetView: Reply {
        property string id
        property string label
        property string url
        property string example
        property bool local
        property int max_bytes
    }
    component PreviewView: Reply {
        property string token
        property string expires_at
        property string refusal
        property DraftView draft: DraftView {}
        property string description
        property list<ConflictView> conflicts
        property list<string> notes
        property list<string> unread_words
        property bool stopped
        property list<string> matches
        property int match_count
        property int week_count
        property int needed_count
        property string effect
        property list<ChipView> chips
        property list<ExampleView> examples
        nestedTypes: ({ draft: "DraftView", conflicts: "ConflictView", chips: "ChipView", examples: "ExampleView" })
    }
    component PrivacyMeaning: Reply {
        property string mode
        property string meaning
    }
    component PrivacyView: Reply {
        property list<AppPrivacy> apps
        property list<PrivacyMeaning> modes
        property list<QuestionView> questions
        nestedTypes: ({ apps: "AppPrivacy", modes: "PrivacyMeaning", questions: "QuestionView" })
    }
    component Pushed: Reply {
        property ItemView item
        property string warning
        nestedTypes: ({ item: "ItemView" })
    }
    component QuestionView: Reply {
        property string app
        property string label
        property bool kept
        property string question
        property string detail
    }
    component ReadyList: Reply {
        property list<OfferedRule> ready
        nestedTypes: ({ ready: "OfferedRule" })
    }
    component ReadyView: Reply {
        property string id
        property string label
        property DraftView draft: DraftView {}
        property list<string> corrections
        nestedTypes: ({ draft: "DraftView" })
    }
    component ReportView: Reply {
        property string since
        property int received
        property int needed_you
        property int interruptions
        property int popups
        property list<Volume> days
        property list<Volume> hours
        property list<SourceVolume> apps
        property list<SourceVolume> people
        property list<SourceVolume> places
        property list<NoisySource> noisy
        property WaitingView waiting: WaitingView {}
        property CorrectionEffects corrections: CorrectionEffects {}
        nestedTypes: ({ days: "Volume", hours: "Volume", apps: "SourceVolume", people: "SourceVolume", places: "SourceVolume", noisy: "NoisySource", waiting: "WaitingView", corrections: "CorrectionEffects" })
    }
    component RequestedDigest: DigestView {
        property list<EntryView> still_open
        property list<string> not_read
        nestedTypes: ({ sections: "SectionView", rest: "RestView", questions: "QuestionView", still_open: "EntryView" })
    }
    component RestView: Reply {
        property string app
        property string app_label
        property int count
        property list<string> sources
        property bool counted
        property int dropped
    }
    component RowList: Reply {
        property list<ShelfView> shelves
        property list<RowView> rows
        nestedTypes: ({ shelves: "ShelfView", rows: "RowView" })
    }
    component RowView: Reply {
        property string id
        property string headline
        property string title
        property string where
        property string line
        property string app
        property string app_kind
        property list<string> app_names
        property string intent
        property string at
        property string event_at
        property string due
        property int sources
        property bool vip
        property bool unseen
        property bool opened
        property bool by_model
        property string section
        property string snoozed_until
        property string closed_because
        property string digest
        property string subject
        property string subject_id
        property bool shareable
        property WayView go: WayView {}
        property bool can_reply
        nestedTypes: ({ go: "WayView" })
    }
    component RuleList: Reply {
        property list<RuleView> rules
        property list<ReadyView> suggestions
        nestedTypes: ({ rules: "RuleView", suggestions: "ReadyView" })
    }
    component RuleNames: Reply {
        property list<NamedApp> apps
        property list<string> people
        property list<string> places
        nestedTypes: ({ apps: "NamedApp" })
    }
    component RuleView: DraftView {
        property string id
        property string name
        property bool enabled
        property string description
        property int hits
        property string last_hit_at
        nestedTypes: ({ match: "MatchView", also: "MatchView", unless: "MatchView", when: "PeriodView" })
    }
    component SavedTemplate: TemplateList {
        property string template
        nestedTypes: ({ templates: "ListedTemplate" })
    }
    component SearchResults: Reply {
        property list<EventView> results
        property bool more
        nestedTypes: ({ results: "EventView" })
    }
    component SectionView: Reply {
        property string title
        property list<EntryView> entries
        nestedTypes: ({ entries: "EntryView" })
    }
    component SettingsView: Reply {
        property list<string> names
    }
    component SharedDigest: Reply {
        property string id
        property string at
        property string template
        property list<SharedSection> sections
        property list<SharedRest> rest
        nestedTypes: ({ sections: "SharedSection", rest: "SharedRest" })
    }
    component SharedDigests: Untrusted {
        property list<SharedDigest> digests
        nestedTypes: ({ digests: "SharedDigest" })
    }
    component SharedEntry: Reply {
        property string id
        property string at
        property string headline
        property string detail
        property string intent
        property bool needs_you
        property string state
        property list<string> apps
        property list<string> entities
        property string link
        property string event_at
        property bool by_model
    }
    component SharedEvent: Reply {
        property string at
        property string kind
        property string subject
        property string summary
        property string intent
        property list<string> apps
        property list<string> entities
        property int count
    }
    component SharedEvents: Untrusted {
        property list<SharedEvent> events
        property string cursor
        nestedTypes: ({ events: "SharedEvent" })
    }
    component SharedItem: Reply {
        property string id
        property string at
        property string app
        property string title
        property string body
    }
    component SharedItems: Untrusted {
        property list<SharedItem> items
        nestedTypes: ({ items: "SharedItem" })
    }
    component SharedRest: Reply {
        property string app
        property int count
    }
    component SharedResult: SharedEvent {
        property string thread
    }
    component SharedResults: Untrusted {
        property list<SharedResult> results
        nestedTypes: ({ results: "SharedResult" })
    }
    component SharedSection: Reply {
        property string title
        property list<SharedEntry> entries
        nestedTypes: ({ entries: "SharedEntry" })
    }
    component SharedStatus: Untrusted {
        property string mode
        property list<string> shared_apps
        property int needs_you
        property list<SharedEntry> entries
        nestedTypes: ({ entries: "SharedEntry" })
    }
    component SharedThread: Reply {
        property string id
        property string subject
        property int events
        property SharedEvent latest: SharedEvent {}
        nestedTypes: ({ latest: "SharedEvent" })
    }
    component SharedThreads: Untrusted {
        property list<SharedThread> threads
        property string cursor
        nestedTypes: ({ threads: "SharedThread" })
    }
    component ShelfView: Reply {
        property string id
        property string title
        property int count
        property bool folds
        property list<string> rows
    }
    component SourceList: Reply {
        property list<SourceView> sources
        nestedTypes: ({ sources: "SourceView" })
    }
    component SourceView: Reply {
        property string id
        property string label
        property string about
        property string state
        property string note
        property string app
        property string privacy
        property list<FeedView> feeds
        property bool enabled
        property list<CategoryView> categories
        nestedTypes: ({ feeds: "FeedView", categories: "CategoryView" })
    }
    component SourceVolume: Volume {
        property string name
        property string app
        property bool counted
    }
    component SpanList: Reply {
        property list<SpanView> spans
        nestedTypes: ({ spans: "SpanView" })
    }
    component SpanView: Reply {
        property string id
        property string start
        property string end
        property int episodes
        property string summary
    }
    component StatusView: Reply {
        property bool listening
        property string mode
        property string mode_until
        property string mode_reason
        property string next_meeting
        property int received
        property int backlog
        property int pending
        property int needs_you
        property int unread
        property string judge
        property string judge_note
        property int reviews_today
        property int reviews_limit
        property string activity
        property string next_digest
        property bool first_run
        property string color_scheme
        property list<QuestionView> questions
        property bool holding
        property bool user_dnd
        property list<string> not_read
        property list<string> problems
        nestedTypes: ({ questions: "QuestionView" })
    }
    component StorageView: Reply {
        property string folder
        property string config_folder
        property int bytes
        property list<StoreView> stores
        nestedTypes: ({ stores: "StoreView" })
    }
    component StoreView: Reply {
        property string name
        property int count
        property int limit
        property int days
    }
    component SuggestionList: Reply {
        property list<SuggestionView> suggestions
        nestedTypes: ({ suggestions: "SuggestionView" })
    }
    component SuggestionView: Reply {
        property string id
        property string name
        property string reason
        property list<ExampleView> examples
        property string source
        nestedTypes: ({ examples: "ExampleView" })
    }
    component Swept: Reply {
        property int cleared
    }
    component TemplateList: Reply {
        property list<ListedTemplate> templates
        property string best
        nestedTypes: ({ templates: "ListedTemplate" })
    }
    component TemplateView: Reply {
        property string id
        property string name
        property bool fits
        property list<ConditionView> conditions
        nestedTypes: ({ conditions: "ConditionView" })
    }
    component TriageView: RowList {
        property int handled_today
        nestedTypes: ({ shelves: "ShelfView", rows: "RowView" })
    }
    component TriedNotification: Reply {
        property string entry
    }
    component Undone: EntryList {
        property string step
        nestedTypes: ({ entries: "EntryView" })
    }
    component UnsentRequest: Reply {
        property string url
        property int items
        property int withheld
        property string note
    }
    component Untrusted: Reply {
        property bool untrusted
        property string notice
    }
    component Volume: Reply {
        property string id
        property int received
        property int needed_you
        property int interruptions
        property int popups
    }
    component WaitSpan: Reply {
        property int up_to_minutes
        property int count
    }
    component WaitingView: Reply {
        property int answered
        property int median_minutes
        property int longest_minutes
        property list<WaitSpan> spans
        property list<PersonWait> people
        property int open
        property int oldest_open_minutes
        nestedTypes: ({ spans: "WaitSpan", people: "PersonWait" })
    }
    component WatchList: Reply {
        property list<WatchView> watches
        nestedTypes: ({ watches: "WatchView" })
    }
    component WatchView: Reply {
        property string id
        property string kind
        property string subject
        property string reason
        property string wake_at
        property int revisits
        property bool hidden
        property string entry
        property list<string> apps
        property list<string> sources
    }
    component WayView: Reply {
        property string via
        property string target
        property string label
    }
    component WeekView: Reply {
        property list<DayView> days
        nestedTypes: ({ days: "DayView" })
    }
    component WholeDigests: Reply {
        property list<DigestView> digests
        nestedTypes: ({ digests: "DigestView" })
    }
    component WhyView: Reply {
        property string id
        property list<string> reasons
        property int citations
        property string subject
        property list<string> apps
        property MatchedRule rule
        property list<string> entities
        property list<EventView> related
        nestedTypes: ({ rule: "MatchedRule", related: "EventView" })
    }
}
