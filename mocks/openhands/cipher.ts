const PREFIX = "gAAAAA";

/** Stands in for the agent-server's Fernet tokens: new on each read, and opaque to all but their issuer. */
export class Cipher {
  private readonly issuer = Math.random().toString(36).slice(2);
  private readonly secrets: string[] = [];
  private readonly slots = new Map<string, number>();
  private issued = 0;

  readonly encrypt = (secret: string): string => {
    if (!this.slots.has(secret)) this.slots.set(secret, this.secrets.push(secret) - 1);
    return `${PREFIX}${this.issuer}_${this.slots.get(secret)}_${this.issued++}==`;
  };

  /** Plain text passes. What only looks encrypted is lost. */
  readonly decrypt = (value: string): string | undefined => {
    if (!value.startsWith(PREFIX)) return value;
    const [issuer, slot] = value.slice(PREFIX.length).split("_");
    return issuer === this.issuer ? this.secrets[Number(slot)] : undefined;
  };
}
