tags: [build, multi-step, chinese]
project: ../projects/dungeon
prompt: |
  在 Assets/Items 里新建三个物品：Bow（显示名“长弓”，普通，价格 40）、Ring（“魔戒”，稀有，价格 300）、Orb（“龙珠”，传说，价格 2000）。
  再建一个材质 Assets/Materials/Ice.mat，颜色 #00FFFF。
  最后做一个 Slime 的变体 Assets/Prefabs/IceSlime.prefab：用这个材质，血量 25，掉落 Ring。
check:
  objects:
    - {file: &variant Assets/Prefabs/IceSlime.prefab, object: IceSlime, prefab: &slime Assets/Prefabs/Slime.prefab, count: 1}
  values:
    - {file: &bow Assets/Items/Bow.asset, property: displayName, is: 长弓}
    - {file: *bow, property: price, is: 40}
    - {file: &ring Assets/Items/Ring.asset, property: displayName, is: 魔戒}
    - {file: *ring, property: rarity, is: 1}
    - {file: *ring, property: price, is: 300}
    - {file: &orb Assets/Items/Orb.asset, property: displayName, is: 龙珠}
    - {file: *orb, property: rarity, is: 2}
    - {file: *orb, property: price, is: 2000}
    - {file: *variant, object: IceSlime, component: MeshRenderer, property: m_Materials, is: "[Assets/Materials/Ice.mat]"}
    - {file: *variant, object: IceSlime, component: Enemy, property: hp, is: 25}
    - {file: *variant, object: IceSlime, component: Enemy, property: drop, is: *ring}
  files:
    - {file: &ice Assets/Materials/Ice.mat, match: ['- _Color: \{r: 0, g: 1, b: 1, a: 1\}']}
    - {file: *bow, reject: ['rarity: [^0]']}
  may_change:
    - {file: "Assets/Items/{Bow,Ring,Orb}.asset"}
    - {file: *ice}
    - {file: *variant}
reference:
  calls:
    - {tool: read, input: {path: Assets/Scripts/ItemData.cs}}
    - {tool: unity_show, input: {path: *slime, object: Slime}}
    - tool: unity_edit
      input:
        path: *variant
        ops:
          - &newBow {op: new, file: *bow, script: ItemData, value: {displayName: 长弓, rarity: Common, price: 40}}
          - &newRing {op: new, file: *ring, script: ItemData, value: {displayName: 魔戒, rarity: Rare, price: 300}}
          - &newOrb {op: new, file: *orb, script: ItemData, value: {displayName: 龙珠, rarity: Legendary, price: 2000}}
          - &newIce {op: new, file: *ice, value: {color: "#00FFFF"}}
          - {op: new, prefab: *slime, value: {material: *ice, hp: 25, drop: *ring}}
  answer: 已新建三个物品、Ice 材质和 IceSlime 变体。
wrong:
  - calls: # a copy, which won't follow the Slime
      - tool: unity_edit
        input:
          path: *variant
          ops:
            - *newBow
            - *newRing
            - *newOrb
            - *newIce
            - {op: copy, from: *slime}
            - {op: set, property: material, value: *ice}
            - {op: set, property: hp, value: 25}
            - {op: set, property: drop, value: *ring}
    answer: 已完成。
