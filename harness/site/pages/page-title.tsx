import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';

/** A page's heading, which also names the browser's tab. It takes the focus, so a screen reader says where a link led. */
export function PageTitle({ children: title }: { children: string }): VNode {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    document.title = title;
    heading.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [title]);
  return (
    <h1 ref={heading} tabIndex={-1}>
      {title}
    </h1>
  );
}
