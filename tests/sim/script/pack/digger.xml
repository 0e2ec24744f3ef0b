<root BTCPP_format="4">
  <BehaviorTree ID="Digger">
    <Sequence>
      <LuaCondition function="anger"/>
      <LuaPosition function="burrow" output="{burrow}"/>
      <MoveTo goal="{burrow}"/>
      <LuaAction function="dig"/>
    </Sequence>
  </BehaviorTree>
</root>
