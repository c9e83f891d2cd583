const DRIVE = /^(?:([a-z]):|(?:\/mnt)?\/([a-z]))\//i;

/** One spelling for a drive, where `folder` is on one: Git Bash writes C:/work as /c/work, and WSL as /mnt/c/work. */
export function onDrive(path: string, folder: string | undefined): string {
  if (folder?.[1] !== ':') return path;
  return path.replace(DRIVE, (_all, named?: string, mounted?: string) => `${(named ?? mounted)!.toUpperCase()}:/`);
}
