<patterns format="1">
  <pt tag="bad" id="1">
    <children><c>2</c></children>
    <face>
      <anchor pts="aa" side="south"/>
      <origin pts="aa"/>
      <bstone pts="Ba ba ab"/>
    </face>
  </pt>
  <pt tag="good" id="2">
    <face>
      <anchor pts="aa" side="south"/>
      <origin pts="aa"/>
      <bstone pts="Ba ba ab"/>
      <wstone pts="bb"/>
    </face>
  </pt>
</patterns>
