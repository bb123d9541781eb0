<ACT><BIB.INSTANCE><DOCUMENT.REF FILE="act.doc.xml"/><LG.DOC>EN</LG.DOC></BIB.INSTANCE>
<TITLE><TI><P>Regulation (EU) 2099/2 of the Council</P><P>of 1 May 2099</P><P>on bees (an invented act)</P></TI></TITLE>
<PREAMBLE><GR.CONSID>
<CONSID><NP><NO.P>(1)</NO.P><TXT>Bees pollinate crops<NOTE><P>Opinion of the beekeepers.</P></NOTE>.</TXT></NP></CONSID>
<CONSID><NP><NO.P>(2)</NO.P><TXT>Hives need care,</TXT></NP></CONSID></GR.CONSID></PREAMBLE>
<ENACTING.TERMS><DIVISION><TITLE><TI><P>CHAPTER I</P></TI></TITLE>
<ARTICLE IDENTIFIER="007"><TI.ART>Article 1</TI.ART><STI.ART>Duties</STI.ART>
<PARAG><NO.PARAG>1.</NO.PARAG><ALINEA><P>A keeper shall:</P><LIST>
<ITEM><NP><NO.P>(a)</NO.P><TXT>mark each hive;</TXT></NP></ITEM><ITEM><NP><NO.P>(b)</NO.P><TXT>inspect it.</TXT></NP></ITEM>
</LIST></ALINEA></PARAG><PARAG><NO.PARAG>2.</NO.PARAG><ALINEA>Wasps are exempt.</ALINEA></PARAG></ARTICLE></DIVISION>
<ARTICLE><TI.ART>Article 2</TI.ART><STI.ART>Amendment</STI.ART><ALINEA><P>The following is inserted in Regulation (EU) 2098/9:</P>
<QUOT.S><ARTICLE><TI.ART><QUOT.START CODE="2018"/>Article 3</TI.ART>
<PARAG><NO.PARAG>1.</NO.PARAG><ALINEA>Honey is food.<QUOT.END CODE="2019"/>.</ALINEA></PARAG></ARTICLE></QUOT.S></ALINEA></ARTICLE>
</ENACTING.TERMS><FINAL><P>This Regulation shall be binding in its entirety.</P></FINAL></ACT>
