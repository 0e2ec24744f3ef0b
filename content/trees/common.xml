<?xml version="1.0"?>
<!-- Subtrees that the other trees share. -->
<root BTCPP_format="4">
  <BehaviorTree ID="OutOfSight">
    <ReactiveFallback>
      <ReactiveSequence name="chasing">
        <HasTarget/>
        <ForceSuccess><MoveTo goal="{@last_known}"/></ForceSuccess>
      </ReactiveSequence>
      <ReactiveSequence name="investigating">
        <Inverter><IsInState state="idle"/></Inverter>
        <Sequence>
          <ForceSuccess><MoveTo goal="{@last_known}" within="1.5" speed="0.7"/></ForceSuccess>
          <LookAround/>
        </Sequence>
      </ReactiveSequence>
      <KeepFormation/>
      <Patrol wander="6"/>
    </ReactiveFallback>
  </BehaviorTree>

  <BehaviorTree ID="FireInTurn">
    <ReactiveFallback>
      <AttackTicket><Shoot/></AttackTicket>
      <Face/>
    </ReactiveFallback>
  </BehaviorTree>
</root>
