<?xml version="1.0"?>
<!-- Chases the richest diver, robs them and runs home. When a step fails, it starts again. -->
<root BTCPP_format="4">
  <BehaviorTree ID="Magpie">
    <Sequence>
      <LuaPosition function="richest_diver" output="{victim}"/>
      <Timeout msec="500"><MoveTo goal="{victim}" within="1.5"/></Timeout>
      <LuaAction function="steal"/>
      <MoveTo goal="{@home}" within="1"/>
      <Sleep msec="2000"/>
    </Sequence>
  </BehaviorTree>
</root>
