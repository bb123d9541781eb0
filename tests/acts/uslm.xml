<pLaw xml:lang="en" xmlns:dc="urn:dc"><meta><dc:title>Invented Bees Act 2099</dc:title><approvedDate>2099-05-01</approvedDate></meta>
<main><section><num value="2">SEC. 2. </num><heading>Duties</heading>
<subsection><num value="a">(a)</num><chapeau>A keeper shall—</chapeau>
<paragraph><num value="1">(1)</num><content>mark each hive.<sidenote><p>Opinion of the beekeepers.</p></sidenote>
<quotedContent><section><num value="9">“SEC. 9.</num><content>Honey is food.”</content></section></quotedContent></content></paragraph>
</subsection></section></main></pLaw>
