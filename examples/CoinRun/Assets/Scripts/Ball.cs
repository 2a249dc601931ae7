using UnityEngine;

namespace CoinRun
{
    [RequireComponent(typeof(Rigidbody))]
    public class Ball : MonoBehaviour
    {
        [SerializeField] Rules rules;
        [SerializeField] Score score;

        Rigidbody body;

        void Awake() => body = GetComponent<Rigidbody>();

        void FixedUpdate()
        {
            var push = new Vector3(Input.GetAxis("Horizontal"), 0, Input.GetAxis("Vertical"));
            body.AddForce(push * rules.pushForce);
        }

        void OnTriggerEnter(Collider other)
        {
            if (!other.TryGetComponent(out Coin coin)) return;
            coin.gameObject.SetActive(false);
            score.Add(coin.worth);
        }
    }
}
