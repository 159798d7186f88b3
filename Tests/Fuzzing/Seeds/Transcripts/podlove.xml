<pst:transcripts xmlns:pst="http://podlove.org/simple-transcripts"><pst:speech><pst:speaker>Ada</pst:speaker>
<pst:item start="00:00:01.000" end="00:00:02.000">One</pst:item></pst:speech></pst:transcripts>
