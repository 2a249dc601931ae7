tags: [question, one-liner]
project: ../../examples
prompt: What is the Player's speed set to in the Arena scene?
check:
  answer:
    numbers: [8]
    reject: ['arena scene is (set to )?\W*5\b', 'turret.*muzzle']
reference:
  calls:
    - {tool: unity_show, input: {path: Assets/Scenes/Arena.unity, object: Player, component: Tank}}
  answer: The Player's speed is 8. The scene overrides the 5 of Tank.prefab.
fair:
  - answer: "`speed` = **8.0**"
  - answer: 玩家的速度是8。
wrong:
  - calls: # the script's default
      - {tool: read, input: {path: Assets/Scripts/Tank.cs}}
    answer: The Player's speed is 5.
  - answer: It is 0.8.
  - answer: "m_Layer: 0, m_Mass: 1, m_Drag: 0, m_UseGravity: 1, m_IsTrigger: 0, m_Enabled: 1, health: 100, speed: 8"
