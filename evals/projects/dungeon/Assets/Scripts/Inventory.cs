using System.Collections.Generic;
using UnityEngine;

public class Inventory : MonoBehaviour
{
    [SerializeField] List<ItemData> items = new List<ItemData>();

    public void Add(ItemData item) => items.Add(item);

    public bool Has(ItemData item) => items.Contains(item);
}
