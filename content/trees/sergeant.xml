<?xml version="1.0"?>
<!-- Fights from behind its squad, and sends that in once it is badly hurt. -->
<root BTCPP_format="4">
  <include path="common.xml"/>
  <BehaviorTree ID="Sergeant">
    <ReactiveFallback>
      <Cooldown action="rally">
        <Sequence>
          <HealthBelow share="0.5"/>
          <SendSquad goal="{target}"/>
        </Sequence>
      </Cooldown>
      <ReactiveSequence name="fighting">
        <SeesTarget/>
        <Service>
          <SubTree ID="FireInTurn"/>
          <Strafe/>
        </Service>
      </ReactiveSequence>
      <SubTree ID="OutOfSight"/>
    </ReactiveFallback>
  </BehaviorTree>
</root>
