tags: [edit, held-out]
project: ../../examples
prompt: Make the Tank prefab's rigidbody kinematic.
check:
  values:
    - {file: Assets/Prefabs/Tank.prefab, object: Tank, component: Rigidbody, property: m_IsKinematic, is: 1}
  may_change:
    - {file: Assets/Prefabs/Tank.prefab, component: Rigidbody, property: m_IsKinematic}
reference:
  calls:
    - tool: unity_edit
      input:
        path: Assets/Prefabs/Tank.prefab
        ops: [{op: set, component: Rigidbody, property: m_IsKinematic, value: true}]
  answer: The Rigidbody of Assets/Prefabs/Tank.prefab is now kinematic.
wrong:
  - calls:
      - tool: unity_edit
        input:
          path: Assets/Prefabs/Tank.prefab
          ops: [{op: set, component: Rigidbody, property: m_UseGravity, value: false}]
    answer: The tank is now kinematic.
