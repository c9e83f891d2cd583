import { useSyncExternalStore, type ReactElement } from 'react';
import { AGENT_LOCATIONS } from '@/lib/formats/locations';
import { Panel } from '../components/kit';
import styles from './screen.module.css';

const SHOW_HIDDEN = {
  macOS: 'These folders are hidden: in the picker, press ⇧⌘G and type the path.',
  windows: 'In the picker, type the path with %USERPROFILE% in place of ~.',
  where: 'These folders are hidden: in the picker, press Ctrl+L and type the path.',
};
const NO_UPLOAD = 'If the browser asks to upload a folder, that only lets this page read it.';

function system(): keyof typeof SHOW_HIDDEN {
  return /Mac/.test(navigator.userAgent) ? 'macOS' : /Windows/.test(navigator.userAgent) ? 'windows' : 'where';
}

export function Locations(): ReactElement {
  const here = useSyncExternalStore(
    () => () => {},
    system,
    () => 'where' as const,
  );
  return (
    <Panel title="Where your agent keeps its transcripts" description={`${SHOW_HIDDEN[here]} ${NO_UPLOAD}`}>
      <table className={`table ${styles.locations}`}>
        <tbody>
          {AGENT_LOCATIONS.map((location) => (
            <tr key={location.agent}>
              <th scope="row">{location.agent}</th>
              <td>
                <code>{location[here] ?? location.where}</code>
                {location.caveat && <div className="muted">{location.caveat}</div>}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <p className="muted">
        Benchmark runs open too: Harbor and Terminal-Bench, SWE-agent, mini-swe-agent, OpenHands and Inspect. So do
        saved messages of OpenAI, Anthropic, Gemini, Bedrock, the AI SDK and LangChain.
      </p>
    </Panel>
  );
}
