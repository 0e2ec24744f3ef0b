<?xml version="1.0"?>
<!-- Two seeds fly at the target, slow down, and each opens into a ring. -->
<bulletml>
  <action label="top">
    <repeat>
      <times>2</times>
      <action>
        <fire><speed>4</speed><bulletRef label="seed"/></fire>
        <wait>40</wait>
      </action>
    </repeat>
  </action>

  <bullet label="seed">
    <action>
      <changeSpeed><speed>0.5</speed><term>60</term></changeSpeed>
      <wait>60</wait>
      <repeat>
        <times>10</times>
        <action>
          <fire><direction type="sequence">36</direction><speed>2</speed><bullet/></fire>
        </action>
      </repeat>
      <vanish/>
    </action>
  </bullet>
</bulletml>
