"""The [sources] and [agent] sections. Each source's categories are a table of switches."""

import re
from typing import Annotated, ClassVar
from urllib.parse import urlsplit

from pydantic import AfterValidator, Field

from omadigest.core import limits
from omadigest.core.settings.hosts import is_loopback_host
from omadigest.core.settings.section import SettingsTable

TOKEN = "{token}"
PROMPT = "{prompt}"


def _site(text: str) -> str:
    url = urlsplit(text.strip() if "://" in text else f"https://{text.strip()}")
    host = url.hostname or ""
    is_private = url.scheme == "https" or (url.scheme == "http" and is_loopback_host(host))
    if not (re.fullmatch(r"\w[\w.-]*|[\da-f:]+", host) and is_private) or "@" in url.netloc or url.port == 0:
        raise ValueError('write the site\'s https address, like "https://github.example.com"')
    if host in ("api.github.com", "www.github.com"):
        return "https://github.com"
    return f"{url.scheme}://{url.netloc.lower()}"


def _path(text: str) -> str:
    if "://" in text:
        raise ValueError("an address belongs in the keyring; add it with `omadigest sources calendar add`")
    if not text.startswith(("/", "~")) or "\0" in text:
        raise ValueError('write a whole path, which starts with "/" or "~"')
    return text


def web_address(text: str) -> tuple[str, str]:
    """A calendar's address as it is fetched, and its host."""
    address = re.sub(r"(?i)^webcals?://", "https://", text)
    url = urlsplit(address)
    if url.scheme not in ("http", "https") or not url.hostname:
        raise ValueError("its address must start with https, http or webcal")
    return address, url.hostname


def calendar_name(text: str) -> str:
    if not re.fullmatch(r"\w[\w .-]{0,39}", text):
        raise ValueError("a calendar's name is up to 40 letters, digits, spaces, dots and hyphens")
    return text


def _command(arguments: tuple[str, ...]) -> tuple[str, ...]:
    if arguments and (not arguments[0].strip() or any("\0" in argument for argument in arguments)):
        raise ValueError('write a program and its arguments, like ["kitty", "claude", "{prompt}"]')
    return arguments


Path = Annotated[str, AfterValidator(_path)]


class SourceSettings(SettingsTable):
    """A source's id names its section, its app for privacy, and its package under adapters/sources."""

    label: ClassVar[str]
    about: ClassVar[str]

    enabled: bool = Field(default=False, description="Whether this source is read.")
    categories: SettingsTable


class GitHubCategories(SettingsTable):
    reviews: bool = Field(default=True, description="Reviews and approvals asked of you")
    mentions: bool = Field(default=True, description="Mentions of you or your team")
    assignments: bool = Field(default=True, description="Issues and pull requests assigned to you")
    ci: bool = Field(default=True, description="Workflow runs that you started")
    security: bool = Field(default=True, description="Security alerts")
    participating: bool = Field(default=True, description="Threads that you opened or joined")
    watching: bool = Field(default=False, description="Everything in repositories that you watch")


class GitHubSettings(SourceSettings):
    label = "GitHub"
    about = "Your unread GitHub notifications. Nothing there is changed."

    url: Annotated[str, AfterValidator(_site)] = Field(
        default="https://github.com", description="GitHub, or your Enterprise site."
    )
    categories: GitHubCategories = GitHubCategories()


class CalendarCategories(SettingsTable):
    meetings: bool = Field(default=True, description="Events with a start time")
    tasks: bool = Field(default=True, description="Open tasks that are due at a time")
    all_day: bool = Field(default=False, description="All-day events and tasks")


class CalendarSettings(SourceSettings):
    label = "Calendar"
    about = "Upcoming events, so that a digest can prepare you for each."

    paths: tuple[Path, ...] = Field(
        default=(), max_length=limits.CALENDARS, description="iCalendar files, and folders of them."
    )
    subscriptions: tuple[Annotated[str, AfterValidator(calendar_name)], ...] = Field(
        default=(), max_length=limits.CALENDARS, description="Calendars whose addresses are in the keyring."
    )
    emails: tuple[str, ...] = Field(
        default=(), description="Your mail addresses, to leave out the events that you declined."
    )
    categories: CalendarCategories = CalendarCategories()


class SystemCategories(SettingsTable):
    battery: bool = Field(default=True, description="The battery runs low")
    power: bool = Field(default=False, description="Mains power goes and returns")
    disk: bool = Field(default=True, description="A disk is nearly full")
    network: bool = Field(default=True, description="The network goes and returns")
    units: bool = Field(default=True, description="One of your systemd units fails")
    crashes: bool = Field(default=True, description="One of your programs crashes")


class SystemSettings(SourceSettings):
    label = "System"
    about = "Changes in this machine's health."

    disks: tuple[Path, ...] = Field(default=("/", "~"), description="Folders whose disks are watched.")
    categories: SystemCategories = SystemCategories()


class SourcesSettings(SettingsTable):
    github: GitHubSettings = GitHubSettings()
    calendar: CalendarSettings = CalendarSettings()
    system: SystemSettings = SystemSettings()


class AgentSettings(SettingsTable):
    command: Annotated[tuple[str, ...], AfterValidator(_command)] = Field(
        default=(), description="The program and arguments that Send to agent starts. No shell reads them."
    )
