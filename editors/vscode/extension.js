// Connects VS Code to qcmod, which does all the work: "qcmod lsp" for QuakeC, and "qcmod dap" or a running game for debugging.
"use strict";
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @type {LanguageClient | undefined} */
let client;

const settings = () => vscode.workspace.getConfiguration("temblor");
const qcmod = () => settings().get("qcmod", "qcmod");

/** @param {vscode.FileSystemWatcher} sources */
async function startLanguageServer(sources) {
  await deactivate();
  client = new LanguageClient("temblor", "QuakeC", { command: qcmod(), args: ["lsp"] }, {
    documentSelector: [{ scheme: "file", language: "quakec" }],
    initializationOptions: { defines: settings().get("defines", []) },
    synchronize: { fileEvents: sources },
  });
  await client.start();
}

/** @type {vscode.DebugAdapterDescriptorFactory} */
const adapters = {
  createDebugAdapterDescriptor({ configuration, workspaceFolder }) {
    if (configuration.request === "attach") {
      return new vscode.DebugAdapterServer(configuration.port ?? 2345, configuration.host ?? "127.0.0.1");
    }
    return new vscode.DebugAdapterExecutable(qcmod(), ["dap", "-stdio"], { cwd: workspaceFolder?.uri.fsPath });
  },
};

/** @type {vscode.DebugConfigurationProvider} */
const withoutLaunchFile = {
  resolveDebugConfiguration: (_, configuration) =>
    configuration.type ? configuration : { ...configuration, type: "temblor", request: "launch", name: "Simulate", program: "${fileDirname}" },
};

/** @param {vscode.ExtensionContext} context */
function activate(context) {
  const sources = vscode.workspace.createFileSystemWatcher("**/*.{qc,qh,src}");
  // The client shows its own message if the server cannot be started, and debugging a running game works without it.
  const start = () => void startLanguageServer(sources).catch(() => {});
  context.subscriptions.push(
    sources,
    vscode.debug.registerDebugAdapterDescriptorFactory("temblor", adapters),
    vscode.debug.registerDebugConfigurationProvider("temblor", withoutLaunchFile),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("temblor") && start()),
  );
  start();
}

async function deactivate() {
  if (client?.isRunning()) await client.stop();
}

module.exports = { activate, deactivate };
