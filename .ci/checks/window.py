"""Uses the window as a person does. Arguments: the program, and the folder that holds Xvfb's screen."""

import json
import os
import re
import struct
import subprocess
import sys
import time
from pathlib import Path

PLUMMET, WORK = sys.argv[1], Path(sys.argv[2])
SCENE, TAKE = WORK / "box.usda", WORK / "drag.take"

# A red box between two posts, which keep the fitted camera well back.
SCENE.write_text("""#usda 1.0
(
    metersPerUnit = 1
    upAxis = "Y"
)
def Plane "Floor" (prepend apiSchemas = ["PhysicsCollisionAPI"]) {
    uniform token axis = "Y"
}
def Cube "Box" (prepend apiSchemas = ["PhysicsCollisionAPI", "PhysicsRigidBodyAPI"]) {
    double size = 1
    color3f[] primvars:displayColor = [(0.9, 0.01, 0.01)]
    double3 xformOp:translate = (0, 0.5, 0)
    uniform token[] xformOpOrder = ["xformOp:translate"]
}
""" + "".join(f"""def Cylinder "Post{i}" (prepend apiSchemas = ["PhysicsCollisionAPI"]) {{
    double radius = 0.05
    double height = 2
    uniform token axis = "Y"
    double3 xformOp:translate = ({x}, 1, -1)
    uniform token[] xformOpOrder = ["xformOp:translate"]
}}
""" for i, x in enumerate([-1, 1])))


def box_on_screen():
    """The middle of the red pixels, if there are many."""
    screen = (WORK / "Xvfb_screen0").read_bytes()
    header = struct.unpack(">25I", screen[:100])
    start, width, height, stride = header[0] + 12 * header[19], header[4], header[5], header[12]
    red = []
    for y in range(0, height, 3):
        for x in range(0, width, 3):
            b, g, r = screen[start + y * stride + 4 * x:][:3]
            if r > 90 and r > 2 * max(g, b):
                red.append((x, y))
    return [sum(axis) // len(red) for axis in zip(*red)] if len(red) > 50 else None


def wait_for(what, condition):
    deadline = time.monotonic() + 180
    while not (place := box_on_screen()) or not condition(*place):
        assert window.poll() is None, f"the window closed before {what}"
        assert time.monotonic() < deadline, f"never saw {what}; the box is at {place}"
        time.sleep(0.2)
    print(f"saw {what}, at {place}")
    return place


def xdotool(*arguments):
    subprocess.run(["xdotool", *map(str, arguments)], check=True, timeout=60)


def run(*arguments, **environment):
    done = subprocess.run([PLUMMET, "run", *arguments], capture_output=True, text=True, env=os.environ | environment)
    assert done.returncode == 0 and "panicked" not in done.stderr, done.stderr
    return done


window = subprocess.Popen([PLUMMET, "run", SCENE, "--size", "480x270", "--record-take", TAKE], stdout=subprocess.PIPE, text=True)
try:
    x, y = wait_for("the box", lambda x, y: True)
    xdotool("search", "--name", SCENE.name, "windowfocus", "--sync")
    xdotool("mousemove", x + 20, y, "sleep", 2, "mousedown", 1, "mousemove", x + 120, y - 90)
    wait_for("the box lifted", lambda now_x, now_y: now_x > x + 60 and now_y < y - 40)
    xdotool("mouseup", 1)
    wait_for("the box dropped", lambda _, now_y: now_y > y - 30)
    xdotool("key", "Escape")
    summary = window.communicate(timeout=60)[0]
    assert window.returncode == 0, summary
finally:
    window.kill()

replay = json.loads(run(SCENE, "--replay", TAKE, "--json", DISPLAY="").stdout)
assert replay["hash"] == re.search(r"hash +(\w+)", summary)[1], (replay, summary)
assert replay["hash"] != json.loads(run(SCENE, "--steps", str(replay["steps"]), "--json").stdout)["hash"]
print(f"the take replays {replay['steps']} steps to the window's hash, {replay['hash']}")

NO_DRIVERS = dict.fromkeys(["VK_DRIVER_FILES", "VK_ICD_FILENAMES", "__EGL_VENDOR_LIBRARY_FILENAMES"], str(WORK / "none"))
for environment, message in [
    ({"DISPLAY": "", "WAYLAND_DISPLAY": ""}, "there is no display"),
    ({"XAUTHORITY": str(WORK / "none"), "WAYLAND_DISPLAY": ""}, "the display cannot be used"),
    (NO_DRIVERS, "there is no graphics adapter"),
]:
    done = run("stack", **environment)
    assert message in done.stderr and "300 steps" in done.stdout, done
    print(done.stderr.splitlines()[-1])
