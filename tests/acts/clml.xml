<Legislation xml:lang="en" xmlns:ukm="urn:ukm" xmlns:dc="urn:dc">
<ukm:Metadata><dc:title>Invented Bees Act 2099</dc:title><ukm:EnactmentDate Date="2099-05-01"/></ukm:Metadata>
<Primary><Body><P1group><Title>Duties</Title><P1><Pnumber>1A</Pnumber><P1para>
<P2><Pnumber>1</Pnumber><P2para><Text>A keeper shall—</Text><P3><Pnumber>a</Pnumber><P3para><Text>mark each hive.</Text></P3para></P3>
<BlockAmendment><P1><Pnumber>9</Pnumber><P1para><Text>Honey is food.</Text></P1para></P1></BlockAmendment></P2para></P2>
</P1para></P1></P1group></Body>
<Schedules><Schedule><Number>SCHEDULE 1</Number><TitleBlock><Title>Marks</Title></TitleBlock>
<ScheduleBody><P1><Pnumber>1</Pnumber><P1para><Text>A mark is yellow.</Text></P1para></P1></ScheduleBody></Schedule></Schedules></Primary>
<Commentaries><Commentary><Para><Text>Opinion of the beekeepers.</Text></Para></Commentary></Commentaries></Legislation>
