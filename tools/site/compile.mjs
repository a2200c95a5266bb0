// node compile.mjs FOLDER ZIP...: copy each zip into FOLDER, with its .py files as Pyodide's bytecode.
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { loadPyodide } from "pyodide";

const [folder, ...archives] = process.argv.slice(2);
const pyodide = await loadPyodide();
const compile = pyodide.runPython(`
import importlib.util, marshal, zipfile

HEADER = importlib.util.MAGIC_NUMBER + bytes(12)

def compile_archive():
    with zipfile.ZipFile("in.zip") as old, zipfile.ZipFile("out.zip", "w") as new:
        for name in old.namelist():
            content = old.read(name)
            if name.endswith(".py"):
                code = compile(content, name, "exec", dont_inherit=True)
                name, content = name + "c", HEADER + marshal.dumps(code)
            new.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)

compile_archive`);

for (const archive of archives) {
  pyodide.FS.writeFile("in.zip", readFileSync(archive));
  compile();
  writeFileSync(join(folder, basename(archive)), pyodide.FS.readFile("out.zip"));
}
