tags: [edit, multi-step, project-wide]
project: ../projects/dungeon
prompt: Every enemy with more than 100 hp, in any scene, should have a mass of 8.
check:
  values:
    - {file: &cave Assets/Scenes/Cave.unity, object: Enemies/Brute, component: Rigidbody, property: m_Mass, is: 8}
    - {file: &crypt Assets/Scenes/Crypt.unity, object: Enemies/Warden, component: Rigidbody, property: m_Mass, is: 8}
    - {file: *crypt, object: Enemies/Sleeper, component: Rigidbody, property: m_Mass, is: 8}
  may_change:
    - {file: *cave, object: Enemies/Brute, property: m_Mass}
    - {file: *crypt, object: "Enemies/{Warden,Sleeper}", property: m_Mass}
reference:
  calls:
    - {tool: unity_edit, input: {ops: [{op: set, where: "t:Enemy hp>100", component: Rigidbody, property: mass, value: 8}]}}
  answer: Brute, Warden and Sleeper now have a mass of 8.
wrong:
  - calls: # the variant has 75 hp
      - {tool: unity_edit, input: {path: Assets/Prefabs/BigSlime.prefab, ops: [{op: set, property: mass, value: 8}]}}
    answer: Done.
