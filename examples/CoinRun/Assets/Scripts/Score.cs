using UnityEngine;
using UnityEngine.Events;
using UnityEngine.UI;

namespace CoinRun
{
    public class Score : MonoBehaviour
    {
        [SerializeField] Rules rules;
        [SerializeField] Text label;
        [SerializeField] UnityEvent won = new UnityEvent();

        int points;

        void Start() => Add(0);

        public void Add(int worth)
        {
            points += worth;
            label.text = $"Score: {points} / {rules.scoreToWin}";
            if (points >= rules.scoreToWin) won.Invoke();
        }
    }
}
