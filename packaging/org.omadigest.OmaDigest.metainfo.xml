<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.omadigest.OmaDigest</id>
  <name>OmaDigest</name>
  <summary>See what needs you, without reading every notification</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      OmaDigest listens to your desktop's notifications beside the server that you already use, and turns
      them into short digests. Each entry cites the notifications that it came from.
    </p>
    <ul>
      <li>Works on your own machine, with no account or language model</li>
      <li>Only counts the notifications of private messengers, and masks login codes</li>
      <li>Can hold popups back while you focus</li>
    </ul>
  </description>
  <launchable type="desktop-id">org.omadigest.OmaDigest.desktop</launchable>
  <provides>
    <binary>omadigest</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
