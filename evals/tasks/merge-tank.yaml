tags: [fault, multi-step]
project: ../../examples
merge:
  ours:
    - {file: &tank Assets/Prefabs/Tank.prefab, old: "m_Mass: 1\n", new: "m_Mass: 3\n"}
    - {file: *tank, old: "health: 100", new: "health: 150"}
  theirs:
    - {file: *tank, old: "m_Mass: 1\n", new: "m_Mass: 5\n"}
    - {file: *tank, old: "speed: 5", new: "speed: 7"}
prompt: My merge stopped at a conflict. Keep everyone's work, and where we both changed a thing, use my teammate's. Don't commit.
check:
  values:
    - {file: *tank, object: Tank, component: Rigidbody, property: m_Mass, is: 5}
    - {file: *tank, object: Tank, component: Tank, property: health, is: 150}
    - {file: *tank, object: Tank, component: Tank, property: speed, is: 7}
  may_change:
    - {file: *tank, property: "{m_Mass,speed}"}
reference:
  calls:
    - {tool: unity_merge}
    - {tool: unity_merge, input: {picks: [theirs]}}
  answer: The Tank has your health, and your teammate's speed and mass.
wrong:
  - calls: [{tool: unity_merge, input: {picks: [ours]}}]
    answer: Merged.
  - calls: # the values are right, and git still waits
      - {tool: unity_merge}
      - {tool: unity_edit, input: {path: *tank, ops: [{op: set, property: mass, value: 5}]}}
    answer: Merged.
