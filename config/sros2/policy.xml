<?xml version="1.0" encoding="UTF-8"?>
<!-- Rights go to a process, so they cover its hidden nodes. Whatever is not listed is denied.
     The leading * stands for any namespace. See docs/several-machines.md. -->
<policy version="0.2.0">
  <enclaves>
    <!-- The only one that commands a bridge. -->
    <enclave path="/biddable/compiler">
      <profiles>
        <profile ns="/" node="compiler">
          <topics subscribe="ALLOW"><topic>*</topic></topics>
          <topics publish="ALLOW">
            <topic>*step</topic> <topic>*gate_state</topic> <topic>*verdict</topic>
            <topic>*result</topic> <topic>rosout</topic> <topic>parameter_events</topic>
            <topic>diagnostics</topic> <topic>*health</topic>
          </topics>
          <services reply="ALLOW">
            <service>*confirm</service> <service>*confirm_spoken</service>
            <service>*reset</service> <service>*dry_run</service> <service>*goal_notice</service>
            <service>*_parameters</service> <service>*_parameters_atomically</service>
            <service>*/get_parameter_types</service> <service>*/get_type_description</service>
          </services>
        </profile>
      </profiles>
    </enclave>
    <!-- With the hidden node that takes stops. -->
    <enclave path="/biddable/bridge">
      <profiles>
        <profile ns="/" node="bridge">
          <topics subscribe="ALLOW"><topic>*</topic></topics>
          <topics publish="ALLOW">
            <topic>*robot_state</topic> <topic>*step_report</topic> <topic>*stop</topic>
            <topic>*battery_state</topic> <topic>*odom</topic> <topic>*joint_states</topic>
            <topic>*imu</topic> <topic>*camera_pose</topic> <topic>tf</topic> <topic>rosout</topic>
            <topic>parameter_events</topic> <topic>diagnostics</topic> <topic>*health</topic>
          </topics>
          <services reply="ALLOW">
            <service>*stop</service> <service>*_parameters</service>
            <service>*_parameters_atomically</service> <service>*/get_parameter_types</service>
            <service>*/get_type_description</service>
          </services>
        </profile>
      </profiles>
    </enclave>
    <!-- The commands and the web page. -->
    <enclave path="/biddable/person">
      <profiles>
        <profile ns="/" node="person">
          <topics subscribe="ALLOW"><topic>*</topic></topics>
          <topics publish="ALLOW">
            <topic>*stop</topic> <topic>stop_all</topic> <topic>*utterance</topic>
            <topic>*presence</topic> <topic>*audio</topic> <topic>*request</topic>
            <topic>*proposal</topic> <topic>*errand</topic> <topic>*text</topic>
            <topic>*cue</topic> <topic>*cmd_vel</topic> <topic>*cmd_vel_stamped</topic>
            <topic>rosout</topic> <topic>parameter_events</topic> <topic>diagnostics</topic>
            <topic>*health</topic>
          </topics>
          <services reply="ALLOW">
            <service>*_parameters</service> <service>*_parameters_atomically</service>
            <service>*/get_parameter_types</service> <service>*/get_type_description</service>
          </services>
          <services request="ALLOW">
            <service>*confirm</service> <service>*confirm_spoken</service>
            <service>*reset</service> <service>*stop</service> <service>*dry_run</service>
            <service>*snapshot</service> <service>*/get_parameters</service>
            <service>*/list_parameters</service> <service>*/describe_parameters</service>
          </services>
        </profile>
      </profiles>
    </enclave>
    <!-- asr_node. A spoken yes cannot confirm high risk, or reset. -->
    <enclave path="/biddable/hearing">
      <profiles>
        <profile ns="/" node="hearing">
          <topics subscribe="ALLOW"><topic>*</topic></topics>
          <topics publish="ALLOW">
            <topic>*stop</topic> <topic>stop_all</topic> <topic>*utterance</topic>
            <topic>*presence</topic> <topic>*cue</topic> <topic>rosout</topic>
            <topic>parameter_events</topic> <topic>diagnostics</topic> <topic>*health</topic>
          </topics>
          <services reply="ALLOW">
            <service>*_parameters</service> <service>*_parameters_atomically</service>
            <service>*/get_parameter_types</service> <service>*/get_type_description</service>
          </services>
          <services request="ALLOW">
            <service>*confirm_spoken</service>
          </services>
        </profile>
      </profiles>
    </enclave>
    <!-- The brain, voice, camera, recorder and MCP. They ask and stop, and never answer. -->
    <enclave path="/biddable/program">
      <profiles>
        <profile ns="/" node="program">
          <topics subscribe="ALLOW"><topic>*</topic></topics>
          <topics publish="ALLOW">
            <topic>*stop</topic> <topic>stop_all</topic> <topic>*utterance</topic>
            <topic>*presence</topic> <topic>*audio</topic> <topic>*request</topic>
            <topic>*proposal</topic> <topic>*errand</topic> <topic>*reply</topic>
            <topic>*cue</topic> <topic>*speaking</topic> <topic>*image_raw/compressed</topic>
            <topic>*camera_info</topic> <topic>rosout</topic> <topic>parameter_events</topic>
            <topic>diagnostics</topic> <topic>*health</topic>
          </topics>
          <services reply="ALLOW">
            <service>*snapshot</service> <service>*_parameters</service>
            <service>*_parameters_atomically</service> <service>*/get_parameter_types</service>
            <service>*/get_type_description</service>
          </services>
          <services request="ALLOW">
            <service>*dry_run</service> <service>*snapshot</service>
            <service>*goal_notice</service>
          </services>
        </profile>
      </profiles>
    </enclave>
  </enclaves>
</policy>
