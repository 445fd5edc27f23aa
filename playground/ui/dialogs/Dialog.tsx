import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { IconButton } from '../shared/controls.js';
import { useBench } from '../shared/hooks.js';

export function Dialog(props: { title: string; children: ComponentChildren }): JSX.Element {
  const { title, children } = props;
  const { page } = useBench();
  const dialog = useRef<HTMLDialogElement>(null);
  const close = (): void => page.set({ dialog: undefined });
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Closing it before it is removed hands the focus back to the button that opened it.
    return () => element?.close();
  }, []);
  return (
    <dialog
      ref={dialog}
      aria-label={title}
      onCancel={close}
      onPointerDown={({ target }) => target === dialog.current && close()}
    >
      <div class="sheet">
        <header>
          <h2>{title}</h2>
          <IconButton icon="close" label="Close" onClick={close} />
        </header>
        {children}
      </div>
    </dialog>
  );
}
