import { render } from 'preact';
import { App } from './app.js';
import { LaunchPages } from './lti/launch-pages.js';
import { ltiStep } from './lti/launch-session.js';

render(ltiStep ? <LaunchPages at={ltiStep} /> : <App />, document.body);
