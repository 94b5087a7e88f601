/** Every sentence that the command prints or adds to a test result. */
export const messages = {
  probe: {
    exited: (code: number) => `Exited with code ${code}.`,
    killed: (signal: string) => `Ended by ${signal}.`,
    timeout: (seconds: number) => `No list of tools after ${seconds} s.`,
    flood: "Stopped: the server sent more than 16 MB or 10,000 lines.",
  },
};
