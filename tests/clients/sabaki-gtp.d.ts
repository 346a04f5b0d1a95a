// The part of @sabaki/gtp that the mock server uses. The package has no types of its own.
declare module "@sabaki/gtp" {
    export interface Command {
        name: string;
        args: string[];
    }
    export const Command: { fromString(line: string): Command };

    export class Controller {
        constructor(path: string, args: string[]);
        sendCommand(command: Command): Promise<{ content: string; error: boolean }>;
        kill(): Promise<void>;
    }
}
