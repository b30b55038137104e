<?xml version="1.0" encoding="UTF-8"?>
<patterns format="1" growth="outer">
  <pt tag="good" id="1" problem="1" move="b2">
    <face>
      <anchor pts="Ba" side="west"/>
      <anchor pts="aB" side="south"/>
      <origin pts="aa"/>
      <bstone pts="ba bb ac ca Bc bc cB"/>
      <wstone pts="Bb cb cc ad da Bd bd dB db cd"/>
      <space pts="aa Ba aB ab BB bB dc ae ea Be be eB eb dd ce ec de ed ee"/>
    </face>
  </pt>
</patterns>
