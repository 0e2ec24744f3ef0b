<?xml version="1.0"?>
<!-- Between orders it stands still. -->
<root BTCPP_format="4">
  <BehaviorTree ID="Cart">
    <AlwaysSuccess/>
  </BehaviorTree>
</root>
