"""Exports scenes and reads them back. Arguments: the folder of built programs, and one to work in."""

import json
import struct
import subprocess
import sys
from pathlib import Path

from pxr import Gf, Usd, UsdGeom, UsdShade

BUILT, WORK = map(Path, sys.argv[1:])
SECONDS, FRAMES, SIZE = 2, 60, (192, 108)
VALIDATE = """require("gltf-validator").validateBytes(new Uint8Array(require("fs").readFileSync(process.argv[1])))
    .then(report => console.log(JSON.stringify(report.issues)))"""


def output(*command):
    return subprocess.run(list(map(str, command)), check=True, stdout=subprocess.PIPE).stdout


def check_video(path, still):
    entries = "stream=width,height,nb_read_frames:format=duration"
    probe = json.loads(output("ffprobe", "-v", "error", "-count_frames", "-show_entries", entries, "-of", "json", path))
    stream = probe["streams"][0]
    assert (stream["width"], stream["height"]) == SIZE and int(stream["nb_read_frames"]) == FRAMES, probe
    assert abs(float(probe["format"]["duration"]) - SECONDS) < 0.04, probe
    decode = lambda file, *options: output("ffmpeg", "-v", "error", "-i", file, *options, "-fps_mode", "passthrough", "-f", "rawvideo", "-pix_fmt", "rgb24", "-")
    # An MP4 holds colour at half the resolution, which alone costs a heap of small bright discs several levels.
    wanted = decode(still, "-vf", "format=yuv420p") if path.suffix == ".mp4" else decode(still)
    error = sum(abs(a - b) for a, b in zip(decode(path)[-len(wanted):], wanted)) / len(wanted)
    assert error < 4, f"{path}: its last frame is {error} levels from the picture of that moment"


def check_poses(path, poses, bodies):
    for body in bodies:
        assert any(
            Gf.IsClose(position, body["position"], 1e-4) and abs(sum(a * b for a, b in zip(rotation, body["rotation"]))) > 1 - 1e-5
            for position, rotation in poses
        ), f"{path} has nothing at the final pose of {body}"


def check_glb(path, bodies):
    issues = json.loads(output("node", "-e", VALIDATE, path))
    assert issues["numErrors"] == issues["numWarnings"] == 0, issues
    data = path.read_bytes()
    length = int.from_bytes(data[12:16], "little")
    document, binary = json.loads(data[20:20 + length]), data[28 + length:]
    animation = document["animations"][0]
    for channel in animation["channels"]:
        accessor = document["accessors"][animation["samplers"][channel["sampler"]]["output"]]
        view, width = document["bufferViews"][accessor["bufferView"]], len(accessor["min"])
        last = struct.unpack_from(f"<{width}f", binary, view["byteOffset"] + view["byteLength"] - 4 * width)
        document["nodes"][channel["target"]["node"]][channel["target"]["path"]] = last
    check_poses(path, [(node["translation"], node["rotation"]) for node in document["nodes"]], bodies)


def check_usda(path, bodies):
    stage = Usd.Stage.Open(str(path))
    assert not stage.GetCompositionErrors() and stage.GetEndTimeCode() == FRAMES
    cache, poses = UsdGeom.XformCache(FRAMES), []
    for prim in stage.Traverse():
        if prim.IsA(UsdGeom.Mesh):
            assert UsdGeom.Mesh(prim).GetPointsAttr().Get() and UsdShade.MaterialBindingAPI(prim).ComputeBoundMaterial()[0]
        elif prim.IsA(UsdGeom.Xform):
            matrix = cache.GetLocalToWorldTransform(prim)
            rotation = matrix.ExtractRotationQuat()
            poses.append((matrix.ExtractTranslation(), [*rotation.GetImaginary(), rotation.GetReal()]))
    check_poses(path, poses, bodies)


scenes = [line.split()[0] for line in output(BUILT / "plummet", "list").decode().splitlines() if line[:1].strip()]
commands = {scene: [BUILT / "plummet", "run", scene] for scene in scenes} | {"still_life": [BUILT / "examples/still_life"]}
for name, command in commands.items():
    command += ["--size", "%dx%d" % SIZE, "--json"]
    bakes = name == "still_life" or any(len(body["position"]) == 3 for body in json.loads(output(*command, "--steps", 30))["bodies"])
    files = {kind: WORK / f"{name}.{kind}" for kind in ["mp4", "gif"] + ["glb", "usda"] * bakes}
    summary = json.loads(output(*command, "--seconds", SECONDS, *(f"--out={file}" for file in files.values())))
    output(*command, "--seconds", SECONDS * (FRAMES - 1) / FRAMES, "--out", WORK / "last.png")
    check_video(files["mp4"], WORK / "last.png")
    check_video(files["gif"], WORK / "last.png")
    if bakes:
        check_glb(files["glb"], summary["bodies"])
        check_usda(files["usda"], summary["bodies"])
    print(f"{name}: {FRAMES} frames, {len(summary['bodies'])} final poses")
