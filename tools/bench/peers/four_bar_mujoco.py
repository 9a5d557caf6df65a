"""The double four-bar in MuJoCo, with RK4 and the stiffest constraints that it takes."""

import argparse
import json
import time

import mujoco

BAR = '<inertial pos="{}" mass="1" diaginertia="0.08333333333333333 0.08333333333333333 0.08"/>'
UP, ACROSS, HINGE = BAR.format("0 0 0.5"), BAR.format("0.5 0 0"), '<joint axis="0 1 0"/>'
STIFF = 'anchor="1 0 0" solref="0.001 1" solimp="0.9999 0.9999 0.001"'
MODEL = f"""
<mujoco>
  <option timestep="0.0005" integrator="RK4" gravity="0 0 -9.81">
    <flag contact="disable"/>
  </option>
  <worldbody>
    <body name="left">{HINGE}{UP}<body name="AB" pos="0 0 1">{HINGE}{ACROSS}</body></body>
    <body name="middle" pos="1 0 0">{HINGE}{UP}
      <body name="BC" pos="0 0 1">{HINGE}{ACROSS}</body>
    </body>
    <body name="right" pos="2 0 0">{HINGE}{UP}</body>
  </worldbody>
  <equality>
    <connect body1="AB" body2="middle" {STIFF}/>
    <connect body1="BC" body2="right" {STIFF}/>
  </equality>
</mujoco>
"""


def start(model: mujoco.MjModel) -> mujoco.MjData:
    data = mujoco.MjData(model)
    data.qvel[:] = [1, -1, 1, -1, 1]
    return data


def worst_drift(model: mujoco.MjModel, steps: int) -> float:
    model.opt.enableflags |= int(mujoco.mjtEnableBit.mjENBL_ENERGY)
    data, energies = start(model), []
    for _ in range(steps):
        mujoco.mj_forward(model, data)
        energies.append(float(data.energy.sum()))
        mujoco.mj_step(model, data)
    return max(abs(energy - energies[0]) for energy in energies)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, required=True)
    model = mujoco.MjModel.from_xml_string(MODEL)
    steps = round(parser.parse_args().seconds / model.opt.timestep)
    data, started = start(model), time.perf_counter()
    mujoco.mj_step(model, data, nstep=steps)  # one call, so Python adds nothing
    seconds = time.perf_counter() - started
    print(json.dumps({"seconds": seconds, "drift": worst_drift(model, steps)}))


if __name__ == "__main__":
    main()
