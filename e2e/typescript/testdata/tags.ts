// Prints the name of each JSDoc tag in the files that its arguments name, as the compiler reads them.

import { readFileSync } from "node:fs";
import ts from "typescript";

function visit(node: ts.Node): void {
  if (ts.isJSDoc(node)) {
    node.tags?.forEach((tag) => console.log(tag.tagName.text));
  }
  if (ts.isJSDocLink(node)) {
    console.log("link");
  }
  node.getChildren().forEach(visit);
}

for (const path of process.argv.slice(2)) {
  const text = readFileSync(path, "utf8");
  visit(ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true));
}
