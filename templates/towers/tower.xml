<?xml version="1.0"?>
<!-- A reactive sequence asks the script in every tick, so the tower keeps to the script's choice. -->
<root BTCPP_format="4">
  <BehaviorTree ID="Tower">
    <ReactiveSequence>
      <LuaCondition function="target_weakest"/>
      <Shoot/>
    </ReactiveSequence>
  </BehaviorTree>
</root>
