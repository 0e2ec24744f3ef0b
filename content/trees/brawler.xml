<?xml version="1.0"?>
<!-- Four states: occupied, attacking, waiting for its turn, and chasing. -->
<root BTCPP_format="4">
  <include path="common.xml"/>
  <BehaviorTree ID="Brawler">
    <ReactiveFallback>
      <KeepRunningUntilFailure name="occupied"><IsOccupied/></KeepRunningUntilFailure>
      <ReactiveSequence>
        <SeesTarget/>
        <ReactiveFallback>
          <ReactiveSequence name="attacking">
            <InRange most="7"/>
            <Cooldown action="combo">
              <AttackTicket weight="2">
                <Sequence>
                  <Timeout msec="2500"><MoveTo goal="{target}" within="1.6"/></Timeout>
                  <Cast ability="jab"/>
                  <Cast ability="hook"/>
                </Sequence>
              </AttackTicket>
            </Cooldown>
          </ReactiveSequence>
          <ReactiveSequence name="waiting">
            <Fallback>
              <InRange most="7"/>
              <Inverter><HasTicket/></Inverter>
            </Fallback>
            <Face/>
            <Strafe distance="4"/>
          </ReactiveSequence>
        </ReactiveFallback>
      </ReactiveSequence>
      <SubTree ID="OutOfSight" name="chasing"/>
    </ReactiveFallback>
  </BehaviorTree>
</root>
