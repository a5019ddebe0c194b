const paths = {
  undo: "M6 3.5 3 6.5l3 3M3.5 6.5H10a3.25 3.25 0 0 1 0 6.5H7",
  redo: "m10 3.5 3 3-3 3M12.5 6.5H6A3.25 3.25 0 0 0 6 13h3",
  play: "M5 3v10l8-5z",
  pause: "M5.5 3.5v9M10.5 3.5v9",
  restart: "M4 3.5v9M12.5 3.5v9L6 8z",
  add: "M8 3.5v9M3.5 8h9",
  close: "m4.5 4.5 7 7M11.5 4.5l-7 7",
  up: "M8 12.5v-9M4.5 7 8 3.5 11.5 7",
  open: "M2 4v8.5h12v-7H7.5L6 4z",
  camera: "M1.5 4.5h9v7h-9zM10.5 7l4-2v6l-4-2",
};

interface Props extends React.ComponentProps<"button"> {
  icon: keyof typeof paths;
  label: string;
}

/** Any children are shown beside the icon, where there is room. */
export function IconButton({ icon, label, children, className = "", ...rest }: Props) {
  return (
    <button
      type="button"
      className={`icon ${className}`}
      aria-label={label}
      title={label}
      {...rest}
    >
      <svg viewBox="0 0 16 16" aria-hidden>
        <path d={paths[icon]} />
      </svg>
      {children && <span>{children}</span>}
    </button>
  );
}
