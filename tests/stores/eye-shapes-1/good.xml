<?xml version="1.0" encoding="UTF-8"?>
<patterns format="1" growth="outer">
  <pt tag="good" id="1" problem="1" move="j3">
    <face>
      <anchor pts="aC" side="south"/>
      <origin pts="aa"/>
      <bstone pts="Ba ab Bb bB bb Ca bC cb Da DB db DC eb fa fB fb fC"/>
      <wstone pts="aB ba BB ca CB CC da dC ea eB eC"/>
      <space pts="aa aC ac Cb BC Bc bc cB Cc cC cc Db dB Dc dc Ea EB Eb EC Ec ec fc ga gB gb gC gc"/>
    </face>
  </pt>
</patterns>
