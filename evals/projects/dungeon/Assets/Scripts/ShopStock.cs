using UnityEngine;

[CreateAssetMenu(menuName = "Dungeon/Shop Stock")]
public class ShopStock : ScriptableObject
{
    public ItemData[] items;
}
