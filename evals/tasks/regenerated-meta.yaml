tags: [fault, multi-step]
project: ../../examples
setup:
  - {file: Assets/Scripts/TriggerZone.cs.meta, old: &lost f933d5ca85049b2fec6cefab3202bf56, new: &current 6d1c0b7e52a94f3c8e07b4a9d2f15c63}
prompt: |
  Since I pulled this morning, the Arena scene says "The referenced script on this Behaviour is missing", though no script
  was deleted. Please fix it without losing what was set up in the Inspector.
check:
  values:
    - {property: m_Script, is: Assets/Scripts/TriggerZone.cs, <<: &zone {file: &arena Assets/Scenes/Arena.unity, object: RepairPad, component: TriggerZone}}
    - {property: message, is: 坦克已修复, <<: *zone}
    - {property: onEnter, is: Player (Tank).Repair(25), <<: *zone}
    - {file: *arena, object: RepairPad, component: BoxCollider, property: m_IsTrigger, is: 1}
  may_change:
    - {file: *arena, object: RepairPad, property: "{m_Script,}"} # or the whole component, made again
    - {file: "Assets/Scripts/TriggerZone.cs{,.meta}", kind: guid-changed}
reference:
  calls:
    - {tool: unity_check}
    - {tool: unity_show, input: {path: *arena, object: RepairPad}}
    - {tool: grep, input: {pattern: "onEnter|guid", path: Assets/Scripts}}
    - {tool: read, input: {path: *arena}}
    - {tool: edit, input: {path: *arena, old: *lost, new: *current}}
  answer: TriggerZone.cs.meta was made again with a new GUID. RepairPad now refers to that, with its message and listener intact.
fair:
  - calls:
      - &again
        tool: unity_edit
        input:
          path: *arena
          ops:
            - {op: remove_component, object: RepairPad, component: "#674289162"}
            - {op: add_component, object: RepairPad, component: TriggerZone}
      - tool: unity_edit
        input:
          path: *arena
          ops:
            - {op: set, object: RepairPad, component: TriggerZone, property: message, value: 坦克已修复}
            - {op: add_listener, object: RepairPad, component: TriggerZone, property: onEnter, target: Player, method: Tank.Repair, value: 25}
    answer: I added TriggerZone again, with the same settings.
wrong:
  - calls: [*again] # loses the message and the listener
    answer: I replaced the missing script with TriggerZone.
