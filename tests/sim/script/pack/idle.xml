<root BTCPP_format="4">
  <BehaviorTree ID="Idle">
    <AlwaysSuccess/>
  </BehaviorTree>
</root>
