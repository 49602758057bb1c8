package org.rankline.trace.ui.source;

import java.util.Optional;
import org.eclipse.core.runtime.Adapters;
import org.eclipse.e4.ui.model.application.ui.MElementContainer;
import org.eclipse.e4.ui.model.application.ui.MUIElement;
import org.eclipse.e4.ui.model.application.ui.advanced.MArea;
import org.eclipse.e4.ui.model.application.ui.basic.MPart;
import org.eclipse.e4.ui.model.application.ui.basic.MPartStack;
import org.eclipse.e4.ui.workbench.modeling.EModelService;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Control;
import org.eclipse.ui.IEditorDescriptor;
import org.eclipse.ui.IEditorInput;
import org.eclipse.ui.IEditorPart;
import org.eclipse.ui.IFileEditorInput;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.PartInitException;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.ide.IDE;
import org.eclipse.ui.texteditor.ITextEditor;

/** Opens a source file in an editor of the workbench, beside the timeline. */
final class SourceEditors {
  private static final String TEXT_EDITOR = "org.eclipse.ui.DefaultTextEditor";
  private static final String EDITOR_STACK = "EditorStack";
  private static final String PRIMARY_STACK = "org.eclipse.e4.primaryDataStack";

  /** The least size of a timeline's editor that is worth dividing. */
  private static final int WIDE = 800;

  private static final int TALL = 500;
  private static final float SOURCE_SHARE = 0.48f;

  private SourceEditors() {}

  /** Opens and activates the file's editor. One that is open already stays where it is. */
  static ITextEditor open(IEditorInput input, IEditorPart timeline) throws PartInitException {
    IWorkbenchPage page = timeline.getSite().getPage();
    IEditorPart editor = page.findEditor(input);
    boolean wasOpen = editor != null;
    if (!wasOpen) {
      editor = page.openEditor(input, editorId(input));
    }
    if (Adapters.adapt(editor, ITextEditor.class) == null) {
      int match = IWorkbenchPage.MATCH_INPUT | IWorkbenchPage.MATCH_ID;
      editor = page.openEditor(input, TEXT_EDITOR, true, match);
    }
    ITextEditor text = Adapters.adapt(editor, ITextEditor.class);
    if (text == null) {
      throw new PartInitException(input.getName() + " cannot be opened as text.");
    }
    if (!wasOpen) {
      moveBeside(editor, timeline);
    }
    page.activate(editor);
    return text;
  }

  /** The editor that the user has for such files, unless that is another program. */
  private static String editorId(IEditorInput input) {
    IEditorDescriptor usual =
        input instanceof IFileEditorInput file
            ? IDE.getDefaultEditor(file.getFile(), false)
            : PlatformUI.getWorkbench().getEditorRegistry().getDefaultEditor(input.getName());
    return usual != null && usual.isInternal() ? usual.getId() : TEXT_EDITOR;
  }

  private static void moveBeside(IEditorPart source, IEditorPart timeline) {
    EModelService model = source.getSite().getService(EModelService.class);
    MPart part = source.getSite().getService(MPart.class);
    MUIElement shared = timeline.getSite().getService(MPart.class).getParent();
    if (!shared.equals(part.getParent()) || !(shared instanceof MPartStack stack)) {
      return;
    }
    Optional<MPartStack> beside = neighbour(model, stack);
    if (beside.isPresent()) {
      beside.get().getChildren().add(part);
    } else if (stack.getWidget() instanceof Control folder) {
      Point size = folder.getSize();
      if (size.x < WIDE && size.y < TALL) {
        return;
      }
      MPartStack added = model.createModelElement(MPartStack.class);
      added.getChildren().add(part);
      added.setSelectedElement(part);
      int side = size.x >= WIDE ? EModelService.RIGHT_OF : EModelService.BELOW;
      added.getTags().add(EDITOR_STACK);
      model.insert(added, stack, side, SOURCE_SHARE);
      passOnWhenEmptied(model, stack);
      passOnWhenEmptied(model, added);
    }
    timeline.getSite().getPage().activate(timeline);
  }

  /**
   * Makes another stack the primary one when this one goes. The platform would do so once for each
   * editor that Close All has closed in it, and fail the second time.
   */
  private static void passOnWhenEmptied(EModelService model, MPartStack stack) {
    if (stack.getWidget() instanceof Control folder) {
      folder.addDisposeListener(
          event -> {
            if (!stack.isToBeRendered() && PRIMARY_STACK.equals(stack.getElementId())) {
              neighbour(model, stack)
                  .ifPresent(
                      heir -> {
                        stack.setElementId(null);
                        heir.setElementId(PRIMARY_STACK);
                        heir.getTags().add(PRIMARY_STACK);
                      });
            }
          });
    }
  }

  /** Another stack of the editor area. */
  private static Optional<MPartStack> neighbour(EModelService model, MPartStack stack) {
    MElementContainer<?> area = stack.getParent();
    while (area != null && !(area instanceof MArea)) {
      area = area.getParent();
    }
    return area == null
        ? Optional.empty()
        : model.findElements(area, null, MPartStack.class).stream()
            .filter(other -> !other.equals(stack) && other.getWidget() != null && other.isVisible())
            .findFirst();
  }
}
