<?xml version="1.0"?>
<!-- Dashes to a perch, and from there makes a bombing run, or else stings. -->
<root BTCPP_format="4">
  <include path="common.xml"/>
  <BehaviorTree ID="Wasp">
    <Fallback>
      <Sequence name="fighting">
        <SeesTarget/>
        <ForceSuccess>
          <Sequence>
            <FindAir query="perch" output="{perch}"/>
            <MoveTo goal="{perch}"/>
          </Sequence>
        </ForceSuccess>
        <Timeout msec="3000">
          <ReactiveFallback>
            <AttackTicket>
              <Fallback>
                <BombingRun ability="bombing" overshoot="5"/>
                <Shoot/>
              </Fallback>
            </AttackTicket>
            <KeepRunningUntilFailure><Face/></KeepRunningUntilFailure>
          </ReactiveFallback>
        </Timeout>
      </Sequence>
      <ReactiveSequence>
        <Inverter><SeesTarget/></Inverter>
        <SubTree ID="OutOfSight"/>
      </ReactiveSequence>
    </Fallback>
  </BehaviorTree>
</root>
