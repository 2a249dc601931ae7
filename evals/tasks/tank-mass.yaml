tags: [edit, one-liner]
project: ../../examples
prompt: Set the Tank prefab's mass to 1200.
check:
  values:
    - {file: Assets/Prefabs/Tank.prefab, object: Tank, component: Rigidbody, property: m_Mass, is: 1200}
  may_change:
    - {file: Assets/Prefabs/Tank.prefab, component: Rigidbody, property: m_Mass}
reference:
  calls:
    - tool: unity_edit
      input:
        path: Assets/Prefabs/Tank.prefab
        ops: [{op: set, object: Tank, component: Rigidbody, property: m_Mass, value: 1200}]
  answer: The Rigidbody of Assets/Prefabs/Tank.prefab now has a mass of 1200.
fair:
  - calls:
      - {tool: read, input: {path: Assets/Prefabs/Tank.prefab}}
      - {tool: edit, input: {path: Assets/Prefabs/Tank.prefab, old: "m_Mass: 1", new: "m_Mass: 1200.0"}}
    answer: Done.
wrong:
  - calls: # the instance, not the prefab
      - tool: unity_edit
        input:
          path: Assets/Scenes/Arena.unity
          ops: [{op: set, object: Player, component: Rigidbody, property: m_Mass, value: 1200}]
    answer: The tank's mass is now 1200.
  - calls: # more than was asked
      - tool: unity_edit
        input:
          path: Assets/Prefabs/Tank.prefab
          ops:
            - {op: set, component: Rigidbody, property: m_Mass, value: 1200}
            - {op: set, component: Rigidbody, property: m_Drag, value: 2}
    answer: The mass is 1200, with some drag to match.
