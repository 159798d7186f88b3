Warning: junk
<?xml version="1.0" encoding="shift_jis"?><!DOCTYPE rss [<!ENTITY a "b">]>
<rss xmlns:media="http://search.yahoo.com/mrss/"><channel><title>Q & A &eacute; &#0; &#xD83C;&#xDFA7; 1 < 2</title><language>ru</language>
<item><description>Raw <br> <p>HTML</description><enclosure url=a.mp3 length="1 type='audio/mpeg'><guid>g</GUID></item>
<item><itunes:duration>1:2</itunes:duration><media:group><media:content url="https://example.com/a?b=1&amp;c=2" type="video/mp4" duration="3"/></media:group></item>
<podcast:liveItem status="live"><podcast:value><podcast:valueRecipient address="a" split="1"/></podcast:value></podcast:liveItem>
<item><title><![CDATA[cut
