// Controls as rows, groups and lists.
import { type ReactNode, useState } from "react";
import { type Control, type ControlOf, removal } from "../model/controls.ts";
import type { Edit } from "../model/json.ts";
import { useParts } from "../page/context.ts";
import { IconButton } from "../page/icon.tsx";
import { Widget } from "./widgets.tsx";

const units: Partial<Record<string, string>> = { degrees: "°", units: "" };

/** The button goes with what it removes, so the focus moves to the nearest thing that stays. */
function useEditing() {
  const { editor } = useParts();
  return (edit: Edit) => (event: React.MouseEvent) => {
    const around: Element[] = [];
    for (let node: Element | null = event.currentTarget; node; node = node.parentElement)
      around.push(node);
    void editor.edit(edit).then(() =>
      requestAnimationFrame(() => {
        if (document.activeElement !== document.body) return;
        around
          .find((node) => node.isConnected)
          ?.querySelector<HTMLElement>("input, select, textarea, button")
          ?.focus();
      }),
    );
  };
}

interface FoldProps {
  title: string;
  help?: string;
  className: string;
  open: boolean;
  onToggle: (open: boolean) => void;
  actions?: ReactNode;
  children: ReactNode;
}

export function Fold({ title, help, className, open, onToggle, actions, children }: FoldProps) {
  return (
    <section className={className}>
      <div className="heading">
        <button className="fold" title={help} aria-expanded={open} onClick={() => onToggle(!open)}>
          {title}
        </button>
        {actions}
      </div>
      {open && <div className="body">{children}</div>}
    </section>
  );
}

function Items({ list }: { list: ControlOf<"list"> }) {
  const editing = useEditing();
  const values = list.children.map(({ value }) => value ?? null);
  const raised = (index: number) =>
    values.toSpliced(index - 1, 2, ...values.slice(index - 1, index + 1).reverse());
  return list.children.map((item, index) => (
    <Row
      key={index}
      control={item}
      actions={
        <>
          {item.kind === "group" && index > 0 && (
            <IconButton
              icon="up"
              label={`Move ${item.label} up`}
              onClick={editing({ path: list.path, value: raised(index) })}
            />
          )}
          <IconButton
            icon="close"
            label={`Remove ${item.label}`}
            onClick={editing(removal(list, item))}
          />
        </>
      }
    />
  ));
}

/** Deeper groups, and long lists, start closed. */
const startsOpen = ({ given, children }: ControlOf<"group" | "list">) =>
  given && children.length < 16;

function Nest({ control, actions }: { control: ControlOf<"group" | "list">; actions: ReactNode }) {
  const editing = useEditing();
  const [chosen, setOpen] = useState<boolean>();
  const { path, label, help, fresh, children } = control;
  const empty = children.length === 0;
  const addition = {
    path: control.kind === "list" ? [...path, children.length] : path,
    value: fresh,
  };
  const whole = control.kind === "list" && empty ? { path, value: [fresh ?? null] } : addition;
  const add = fresh !== undefined && (empty || control.kind === "list") && (
    <IconButton
      icon="add"
      label={`Add ${control.kind === "list" ? "to " : ""}${label}`}
      onClick={(event) => {
        setOpen(true);
        editing(whole)(event);
      }}
    />
  );
  if (empty) {
    return (
      <section className="nest absent">
        <div className="heading">
          <span title={help}>{label}</span>
          {control.given && actions}
          {add}
        </div>
      </section>
    );
  }
  const open = chosen ?? (startsOpen(control) || children[0]?.key === "type");
  return (
    <Fold
      title={label}
      help={help}
      className="nest"
      open={open}
      onToggle={setOpen}
      actions={
        <>
          {add}
          {actions}
        </>
      }
    >
      {control.kind === "list" ? <Items list={control} /> : <Rows controls={children} />}
    </Fold>
  );
}

function Row({ control, actions }: { control: Control; actions?: ReactNode }) {
  const editing = useEditing();
  const { path, label, help, unit, given } = control;
  const reset = given && (
    <IconButton
      className="reset"
      icon="close"
      label={`Reset ${label}`}
      onClick={editing({ path, value: undefined })}
    />
  );
  if (control.kind === "group" || control.kind === "list")
    return <Nest control={control} actions={actions ?? reset} />;
  return (
    <div className={`row ${control.kind}`} data-path={path.join(".")} data-given={given}>
      <span className="label" title={help}>
        {label} <small>{units[unit] ?? unit}</small>
      </span>
      <div className="widget">
        <Widget control={control} />
      </div>
      {actions ?? reset}
    </div>
  );
}

export function Rows({ controls }: { controls: readonly Control[] }) {
  return controls.map((control) => (
    <Row key={`${control.path.join(".")} ${control.key}`} control={control} />
  ));
}
