using UnityEngine;

public enum Rarity
{
    Common,
    Rare,
    Legendary
}

[CreateAssetMenu(menuName = "Dungeon/Item")]
public class ItemData : ScriptableObject
{
    public string displayName;
    public Rarity rarity;
    public int price;
}
