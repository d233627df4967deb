// The header's lists: which scenario is open, and on which version it runs.
import type { VNode } from "preact";
import { VERSIONS, type VersionName } from "../../emulator/versions/versions.js";
import { LESSONS, lessonWith } from "./lessons.js";
import type { Navigation } from "./navigation.js";
import { sessionAt } from "./session.js";
import type { PlaygroundStore } from "./store.js";

interface PickerProps {
  readonly store: PlaygroundStore;
  readonly navigation: Navigation;
}

export function ScenarioPicker({ store, navigation }: PickerProps): VNode {
  const { session, shown } = store.state;
  const lesson = lessonWith(session.text);
  const earlier = navigation.own.filter(({ key }) => key !== navigation.key);
  const choose = (value: string): void => {
    const text = LESSONS.find(({ id }) => id === value)?.text;
    if (text === undefined) navigation.goToOwn(value);
    else navigation.goTo(sessionAt({ text }));
  };
  return (
    <select
      class="scenarios"
      aria-label="Lesson"
      value={lesson?.id ?? ""}
      onChange={({ currentTarget }) => choose(currentTarget.value)}
    >
      {!lesson && <option value="">{shown?.run.name ? `${shown.run.name} (yours)` : "Your scenario"}</option>}
      {LESSONS.map(({ id, name }, index) => (
        <option key={id} value={id}>
          {index < LESSONS.length - 1 ? `${index + 1}. ${name}` : name}
        </option>
      ))}
      {earlier.length > 0 && (
        <optgroup label="Yours, from earlier in this tab">
          {earlier.map(({ key, name }) => (
            <option key={key} value={key}>
              {name}
            </option>
          ))}
        </optgroup>
      )}
    </select>
  );
}

export function VersionPicker({ store, navigation }: PickerProps): VNode {
  const choose = (version: VersionName | undefined): void => {
    const session = store.sessionToKeep;
    navigation.goTo({
      ...session,
      version,
      place: version ? undefined : session.place,
      tab: "Story",
      isStopped: false,
    });
  };
  return (
    <select
      aria-label="Version"
      title="Run the scenario on another version, and see where the runs part"
      value={store.state.session.version ?? ""}
      onChange={({ currentTarget }) => choose((currentTarget.value || undefined) as VersionName | undefined)}
    >
      <option value="">Version as written</option>
      <VersionOptions prefix="Run on " />
    </select>
  );
}

export function VersionOptions({ prefix = "" }: { prefix?: string }): VNode[] {
  return Object.entries(VERSIONS).map(([name, { description }]) => (
    <option value={name} title={description}>
      {prefix}
      {name}
    </option>
  ));
}
