<?xml version="1.0" encoding="UTF-8"?>
<patterns format="1" growth="outer">
  <pt tag="bad" id="2" problem="1" move="a1">
    <face>
      <anchor pts="aa" side="west"/>
      <anchor pts="aa" side="south"/>
      <origin pts="aa"/>
      <bstone pts=""/>
      <wstone pts=""/>
      <space pts="aa ab ba"/>
    </face>
  </pt>
  <pt tag="bad" id="3" problem="1" move="b1">
    <face>
      <anchor pts="aa" side="south"/>
      <anchor pts="Ba" side="west"/>
      <origin pts="aa"/>
      <bstone pts=""/>
      <wstone pts=""/>
      <space pts="aa Ba ab ba"/>
    </face>
  </pt>
  <pt tag="bad" id="4" problem="1" move="c1">
    <face>
      <anchor pts="aa" side="south"/>
      <origin pts="aa"/>
      <bstone pts="ab ba"/>
      <wstone pts=""/>
      <space pts="aa Ba"/>
    </face>
  </pt>
  <pt tag="bad" id="5" problem="1" move="a2">
    <face>
      <anchor pts="aa" side="west"/>
      <anchor pts="aB" side="south"/>
      <origin pts="aa"/>
      <bstone pts=""/>
      <wstone pts="ab"/>
      <space pts="aa aB ba"/>
    </face>
  </pt>
  <pt tag="bad" id="6" problem="1" move="b3">
    <face>
      <anchor pts="Ba" side="west"/>
      <origin pts="aa"/>
      <bstone pts="ab ba"/>
      <wstone pts="Ba"/>
      <space pts="aa aB"/>
    </face>
  </pt>
</patterns>
