<?xml version="1.0"?>
<!-- Fires from its place in a squad, or else from one position after another. -->
<root BTCPP_format="4">
  <include path="common.xml"/>
  <BehaviorTree ID="Rifleman">
    <ReactiveFallback>
      <ReactiveSequence name="fighting">
        <SeesTarget/>
        <Service>
          <SubTree ID="FireInTurn"/>
          <ReactiveFallback>
            <KeepFormation/>
            <Fallback>
              <Sequence name="repositioning">
                <HasTicket/>
                <FindGround query="firing_position" output="{spot}"/>
                <Timeout msec="4000"><MoveTo goal="{spot}"/></Timeout>
                <Sleep msec="2000"/>
              </Sequence>
              <Timeout msec="1500"><Strafe/></Timeout>
            </Fallback>
          </ReactiveFallback>
        </Service>
      </ReactiveSequence>
      <SubTree ID="OutOfSight"/>
    </ReactiveFallback>
  </BehaviorTree>
</root>
