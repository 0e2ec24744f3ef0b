#pragma once

#include <string_view>

namespace sortie {

/// The tree of an agent that names none, and so of autoplay.
inline constexpr std::string_view standard_tree = R"xml(<root BTCPP_format="4">
  <BehaviorTree ID="Standard">
    <ReactiveFallback>
      <UseAbility/>
      <ReactiveSequence name="fighting">
        <SeesTarget/>
        <Service>
          <ReactiveFallback name="arms">
            <AttackTicket><Shoot/></AttackTicket>
            <Face/>
          </ReactiveFallback>
          <ReactiveFallback name="legs">
            <Dodge/>
            <Revive/>
            <Strafe/>
          </ReactiveFallback>
        </Service>
      </ReactiveSequence>
      <Revive/>
      <Advance/>
      <ReactiveSequence name="chasing">
        <HasTarget/>
        <ForceSuccess><MoveTo goal="{last_known}"/></ForceSuccess>
      </ReactiveSequence>
      <ReactiveSequence name="investigating">
        <Inverter><IsInState state="idle"/></Inverter>
        <Sequence>
          <ForceSuccess><MoveTo goal="{last_known}" within="1.5" speed="0.7"/></ForceSuccess>
          <LookAround/>
        </Sequence>
      </ReactiveSequence>
      <KeepFormation/>
      <Patrol/>
    </ReactiveFallback>
  </BehaviorTree>
</root>
)xml";

}  // namespace sortie
