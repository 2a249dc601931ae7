using UnityEngine;

namespace CoinRun
{
    public class Coin : MonoBehaviour
    {
        public int worth = 1;
    }
}
