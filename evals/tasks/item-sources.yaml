tags: [question, multi-step]
project: ../projects/dungeon
prompt: |
  I'm writing the wiki page for the Tower shield. What does it cost, and what are all the ways a player can get one?
  Name the shops, enemies or pickups, and the level where there is one.
check:
  answer:
    numbers: [120]
    match: [blacksmith, warden, crypt]
    reject: [runt, lurker, '(sold|bought|buy it) (by|at|from) (the )?\W*pedlar']
reference:
  calls:
    - {tool: grep, input: {pattern: Tower shield}}
    - {tool: unity_show, input: {path: Assets/Items/Shield.asset}}
    - {tool: unity_refs, input: {target: Assets/Items/Shield.asset}}
  answer: It costs 120. The Blacksmith sells it, and the Warden in the Crypt level drops it.
fair:
  - answer: "1. Blacksmith.asset, for 120 (the Pedlar doesn't stock it)\n2. Enemies/Warden in Crypt.unity"
wrong:
  - calls: # misses the override in the scene
      - {tool: unity_show, input: {path: Assets/Shops/Blacksmith.asset}}
      - {tool: unity_show, input: {path: Assets/Prefabs/BigSlime.prefab}}
    answer: It costs 120 at the Blacksmith. No enemy drops it.
  - answer: 120. Try the Blacksmith, the Pedlar, and Slime, Runt, Brute, Lurker, Warden or Sleeper in Cave and Crypt.
