using UnityEngine;

public class Enemy : MonoBehaviour
{
    public int hp = 10;
    [SerializeField] ItemData drop;
    [SerializeField] Pickup lootPrefab;

    int damageTaken;

    public void Hit(int damage)
    {
        damageTaken += damage;
        GetComponent<Renderer>().sharedMaterial = Resources.Load<Material>("Wounded");
        if (damageTaken < hp) return;

        if (drop != null) Instantiate(lootPrefab, transform.position, Quaternion.identity).item = drop;
        Destroy(gameObject);
    }
}
