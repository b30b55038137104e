<?xml version="1.0" encoding="UTF-8"?>
<patterns format="1" growth="outer">
  <pt tag="bad" id="2" problem="1" move="h1">
    <face>
      <anchor pts="aa" side="south"/>
      <origin pts="aa"/>
      <bstone pts=""/>
      <wstone pts="Ba ab"/>
      <space pts="aa ba"/>
    </face>
  </pt>
  <pt tag="bad" id="3" problem="1" move="j1">
    <face>
      <anchor pts="aa" side="south"/>
      <origin pts="aa"/>
      <bstone pts="ba"/>
      <wstone pts="ab"/>
      <space pts="aa Ba"/>
    </face>
  </pt>
  <pt tag="bad" id="4" problem="1" move="l1">
    <face>
      <anchor pts="aa" side="south"/>
      <origin pts="aa"/>
      <bstone pts="Ba"/>
      <wstone pts="ba"/>
      <space pts="aa ab"/>
    </face>
  </pt>
  <pt tag="bad" id="5" problem="1" move="l2">
    <face>
      <anchor pts="aB" side="south"/>
      <origin pts="aa"/>
      <bstone pts="Ba"/>
      <wstone pts="ab"/>
      <space pts="aa aB ba"/>
    </face>
  </pt>
  <pt tag="bad" id="6" problem="1" move="m2">
    <face>
      <anchor pts="aB" side="south"/>
      <origin pts="aa"/>
      <bstone pts=""/>
      <wstone pts="aB ab ba"/>
      <space pts="aa Ba"/>
    </face>
  </pt>
</patterns>
