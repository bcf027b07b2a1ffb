"""Teaches Stable-Baselines3's PPO a small maze, and compares it with random play.

pip install stable-baselines3
python python/examples/ppo.py
"""

from typing import Any

import gymnasium
import numpy as np
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.evaluation import evaluate_policy
from stable_baselines3.common.monitor import Monitor
from stable_baselines3.common.vec_env import VecNormalize

import mazemind.envs  # noqa: F401 (importing it registers the environments)

LAYOUT = """
%%%%%%%
%P...o%
%.%%%.%
%....G%
%%%%%%%
"""
EPISODES = 200


def make() -> gymnasium.Env[Any, Any]:
    return gymnasium.make("mazemind/Berkeley-v0", map=LAYOUT, max_ticks=100)


def random_return(env: gymnasium.Env[Any, Any], seed: int) -> float:
    """Like the agent `random`, it chooses among the legal actions."""
    _, info = env.reset(seed=seed)
    env.action_space.seed(seed)
    total, has_ended = 0.0, False
    while not has_ended:
        _, reward, terminated, truncated, info = env.step(env.action_space.sample(info["action_mask"]))
        total += float(reward)
        has_ended = terminated or truncated
    return total


def main() -> None:
    env = make()
    returns = [random_return(env, seed) for seed in range(EPISODES)]
    print(f"random: {np.mean(returns):.0f}, standard deviation {np.std(returns):.0f}")
    # The game's rewards run to hundreds, and PPO's default settings suit rewards near 1.
    training = VecNormalize(make_vec_env(make, n_envs=4, seed=0), norm_obs=False)
    model = PPO("MlpPolicy", training, n_steps=512, seed=0).learn(total_timesteps=60_000)
    mean, deviation = evaluate_policy(model, Monitor(env), n_eval_episodes=EPISODES)
    print(f"PPO: {mean:.0f}, standard deviation {deviation:.0f}")


if __name__ == "__main__":
    main()
